"""The game of `live.play`, without a browser."""

import json
from random import Random

import pytest
from tapping import Hand

import monopoly_core as mc
from monopoly_core import live
from monopoly_core.simulated.games.players.player import DECISIONS

BALTIC, READING, ORIENTAL, ST_JAMES, TENNESSEE, NEW_YORK, PARK_PLACE, BOARDWALK = 3, 5, 6, 16, 18, 19, 37, 39


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def position(hat=(), boot=(), **more):
    players = [{"name": "Hat", "cash": 500} | dict(hat), {"name": "Boot", "cash": 1000} | dict(boot)]
    return {"players": players, **more}


def repeater(answers):
    """A plain Player that gives these answers, and then those of its habits."""

    def method(name):
        return lambda self, view, *about: self.left[name].pop(0) if self.left[name] else view.usual(name, *about)

    return type("Repeater", (mc.Player,), {"left": answers} | {name: method(name) for name in DECISIONS})()


SHORT_OF_HOUSES = position(
    {"owns": {"orange": 0, "Boardwalk": "mortgaged"}, "cash": 2000, "jail_cards": ["chance"]},
    {"owns": {"red": 0, "railroad": "mortgaged"}, "cash": 2000},
)
GAMES = [
    ("us", ["expert", "balanced", "bold"], {"end_after_rounds": 15}),
    (
        "us-classic",
        ["expert", "expert"],
        {"end_after_rounds": 20, "deeds_dealt": 7, "speed_die": True, "free_parking_pot": True},
    ),
    ("us", ["expert"], {"end_after_rounds": 25, "houses": 5, "position": SHORT_OF_HOUSES}),
    ("junior", ["balanced", "expert"], {}),
    ("duel", ["expert"], {}),
    ("pocket", ["cautious"], {"end_after_rounds": 25, "between_turns": False}),
]


@pytest.mark.parametrize(("edition", "against", "keywords"), GAMES)
def test_the_game_is_the_engines_own_with_the_same_answers(edition, against, keywords):
    start = keywords.get("position")
    game = mc.load(edition, **{key: value for key, value in keywords.items() if key != "position"})
    hand = Hand(live.play(game, against=against, seed=1, position=start, file="a.json")).play(Random(1))
    written = hand.game.file.read_text()
    for seat, name in enumerate([] if start else json.loads(written)["names"]):
        written = written.replace(f'"{name}":', f'"Seat {seat}":')
    person = repeater(json.loads(written)["answers"][0])
    replay = mc.play(game, strategy=[person, *against], games=1, seed=1, position=start).replay(0)
    end = list(replay.frames())[hand.screen["turn"]]
    assert hand.screen["turn"] > 3
    assert hand.screen["turn"] == len(replay.log) or end.places[0] is None
    assert (hand.cash, [each["place"] for each in hand.screen["players"]]) == (end.cash, end.places)
    owned = [each for each in hand.screen["deeds"] if each["owner"] is not None]
    assert {each["place"]: (each["owner"], each["built"]) for each in owned} == end.deeds


def test_a_usual_turn_takes_three_taps_and_is_told(us):
    hand = Hand(live.play(us, against="bold", players=2, seed=1, name="Ada"))
    assert (hand.screen["question"], hand.screen["choices"]) == ("It is your turn.", ["Throw"])
    hand.choose("Throw")
    assert (hand.news, hand.screen["marked"]) == ("Ada throws 8. Lands on Vermont Avenue.", [8])
    hand.choose("Buy for 100")
    assert hand.news == "Ada pays the bank 100 for Vermont Avenue. Ada now owns Vermont Avenue."
    hand.choose("End turn")
    assert hand.news.startswith("Hat throws")
    assert hand.screen["choices"] == ["Throw"]


def test_a_second_tap_on_the_same_screen_does_nothing(us):
    hand = Hand(live.play(us, against="bold", seed=1))
    for _ in range(2):
        hand.tap("choose", choice=0, screen=0)
    assert hand.screen["question"] == "Vermont Avenue is for sale."


def test_an_auction_takes_a_limit_and_charges_what_it_takes_to_win(us):
    class Bidder(mc.Player):
        def bids(self, view, square):
            return 70

    hand = Hand(live.play(us, 2, Bidder, position=position({"square": "Boardwalk"}, stage="buy")))
    hand.choose("Auction it")
    for amount in ("501", "", "a lot", "-5", "1.5"):
        assert hand.choose("Bid", amount).startswith("Bid a whole amount from 1 to 500")
    hand.choose("Bid", "300")
    assert hand.cash == [429, 1000]


def test_steps_are_taken_or_refused_with_the_reason(us):
    start = position({"owns": {"orange": 0, "Baltic Avenue": 0}, "cash": 250})
    hand = Hand(live.play(us, against="loner", position=start))
    assert hand.step("Build", BALTIC) == "Building needs the whole group."
    assert hand.step("Build", NEW_YORK) == ""
    assert hand.news == "Hat builds for 100: now 1 house on New York Avenue."
    assert hand.step("Build", NEW_YORK) == "A group must be built up, and sold down, evenly."
    assert hand.step("Mortgage", ST_JAMES) == "The group's buildings must be sold first."
    hand.step("Build", ST_JAMES)
    assert hand.step("Build", TENNESSEE) == "You cannot pay for that."
    for verb, place, cash in [("Sell", NEW_YORK, 100), ("Mortgage", BALTIC, 130), ("Lift", BALTIC, 97)]:
        assert (hand.step(verb, place), hand.cash[0]) == ("", cash)
    assert hand.screen["choices"] == ["Throw"]
    assert hand.offer(1, gives=[BALTIC]).startswith("Offers come before building")


def test_cash_is_raised_by_the_persons_own_choice(us):
    start = position({"square": "Boardwalk", "cash": 290, "owns": ["Baltic Avenue", "Reading Railroad"]}, stage="buy")
    hand = Hand(live.play(us, against="loner", position=start))
    assert hand.step("Mortgage", BALTIC) == "Answer the question first."
    hand.choose("Buy for 400")
    hand.step("Mortgage", BALTIC)
    assert hand.screen["question"].startswith("You must pay 400, and are 80 short.")
    assert hand.step("Lift", BALTIC) == "Answer the question first."
    hand.step("Mortgage", READING)
    assert (hand.cash[0], hand.screen["choices"]) == (20, ["End turn"])


def test_a_trade_of_deeds_cash_and_a_card(us):
    class Dealer(mc.Player):
        def accepts(self, view, offer):
            return offer.cash >= 200

    hat = {"owns": ["Baltic Avenue"], "jail_cards": ["chance"]}
    boot = {"owns": {"Boardwalk": "mortgaged", "light blue": 1}}
    hand = Hand(live.play(us, against=Dealer, position=position(hat, boot)))
    assert [each["place"] for each in hand.screen["deeds"] if each["isTradable"]] == [BALTIC, BOARDWALK]
    assert hand.offer(1).startswith("Nothing changes hands")
    assert hand.offer(1, gets=[ORIENTAL]) == "The group's buildings must be sold first."
    assert hand.offer(1, pays="600") == "You cannot pay for that."
    assert hand.offer(1, asks="9000") == "Your partner cannot raise that much."
    assert hand.offer(1, pays="lots").startswith("Cash: expected a whole number")
    hand.offer(1, [BALTIC], [BOARDWALK], "100")
    assert hand.news.endswith("Boot turns down the offer from Hat.")
    hand.offer(1, [BALTIC], [BOARDWALK], "200", cards=1)
    hand.choose("Lift for 200")
    assert hand.cash == [500 - 200 - 20 - 200, 1200]
    assert [each["cards"] for each in hand.screen["players"]] == [0, 1]
    assert {each["place"]: each["owner"] for each in hand.screen["deeds"]}.items() >= {BALTIC: 1, BOARDWALK: 0}.items()


class Haggler(mc.Player):
    def proposes(self, view):
        return {view.name: [100 * (1 + view.refusals)], "Hat": ["Park Place"]}


@pytest.mark.parametrize(
    ("answers", "cash"), [(["Refuse", "Accept"], 700), (["Refuse"] * 3, 500), (["Refuse all until my next move"], 500)]
)
def test_offers_are_accepted_or_refused(us, answers, cash):
    start = position({"owns": ["Park Place"]}, to_move="Boot", stage="build")
    hand = Hand(live.play(us, against=Haggler, position=start))
    assert (hand.screen["question"], hand.screen["marked"]) == ("Boot offers you 100 for Park Place.", [PARK_PLACE])
    for answer in answers:
        hand.choose(answer)
    assert (hand.cash[0], hand.screen["choices"]) == (cash, ["Throw"])


@pytest.mark.parametrize(
    ("taps", "told"),
    [
        (["Go on", "Pay 50"], "Hat pays the bank 50 to leave jail."),
        (["Go on", "Use a jail card"], "Hat leaves jail with a card."),
        (["Go on", "Throw for a double"], "Hat throws 8. That is miss 1 in jail."),
        (["Sell a jail card for 50 first"], "Hat gets 50 from the bank for the card."),
    ],
)
def test_each_way_with_jail(us, taps, told):
    start = position({"square": "In Jail", "jail_cards": ["chance"]})
    hand = Hand(live.play(us, against="loner", position=start, seed=1))
    for label in taps:
        hand.choose(label)
    assert hand.news.startswith(told)


def test_the_person_may_act_before_another_players_throw(us):
    hand = Hand(live.play(us, against="loner", position=position({"owns": ["orange"]}, stage="build")))
    hand.tap("pause", pauses=True)
    hand.choose("End turn")
    assert hand.screen["question"].startswith("Boot is about to throw.")
    assert (hand.step("Build", NEW_YORK), hand.cash[0], hand.screen["choices"]) == ("", 400, ["Go on"])


def test_a_scarce_house_is_auctioned(us):
    class Builder(mc.Player):
        def bids_for_building(self, view, sites):
            return sites[0], 170

    start = position({"owns": ["orange"]}, {"owns": ["red"]})
    hand = Hand(live.play(us, against=Builder, position=start, houses=1))
    hand.step("Build", NEW_YORK)
    hand.choose("Bid for New York Avenue", "400")
    assert hand.news == "Hat builds for 171: now 1 house on New York Avenue."


def test_an_opponent_that_fails_forfeits_and_the_story_says_why(us):
    class Broken(mc.Player):
        def builds(self, view):
            return 1 / 0

    call = {"against": [Broken, "loner"], "seat": 1, "seed": 1, "auctions": False}
    hand = Hand(live.play(us, **call))
    assert "Boot forfeits the game in `builds`: it raised ZeroDivisionError" in hand.news
    hand.choose("Throw")
    assert Hand(live.play(us, **call)).screen["players"] == hand.screen["players"]


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"against": "mastr"}, "Did you mean 'master'"),
        ({"against": []}, "from 1 to 7 opponents"),
        ({"against": ["bold"], "players": 3}, "a list of 2"),
        ({"seat": 4}, "seat: 4 is too large"),
        ({"name": " "}, "name: expected some text"),
        ({"name": "boot", "position": position()}, "give its seat"),
        ({"file": "game.csv"}, "End the name with .json"),
        ({"auction": False}, "Did you mean 'auctions'"),
    ],
)
def test_bad_arguments_are_refused(us, keywords, message, tmp_path):
    with pytest.raises(mc.InputError, match=message):
        live.play(us, **keywords)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("edition", "taps"), [("us", 40), ("duel", 8)])
def test_following_the_hints_is_legal_and_asking_for_one_changes_nothing(edition, taps):
    start = SHORT_OF_HOUSES if edition == "us" else None
    hand = Hand(live.play(mc.load(edition), 2, "expert", seed=1, position=start))
    followed = 0
    for _ in range(taps):
        before = hand.screen["players"], hand.screen["question"]
        if hand.screen["isOver"]:
            break
        assert (hand.tap("hint"), hand.screen["players"], hand.screen["question"]) == ("", *before)
        assert ("network" if edition == "us" else "rollouts of each") in hand.screen["hint"]["lines"][-1]
        if hand.screen["hint"]["follow"]:
            followed += 1
            assert hand.tap("follow hint") == ""
        else:
            assert hand.tap("choose", choice=0) == ""
    assert followed > 1


def test_a_hint_warns_of_a_blunder_and_the_review_finds_it(us):
    class Swindler(mc.Player):
        def proposes(self, view):
            return {view.name: [1], "Hat": ["orange"]} if view.squares["New York Avenue"].owner == "Hat" else None

    start = position({"owns": ["orange"], "cash": 1500}, {"cash": 1500}, to_move="Boot", round=9)
    hand = Hand(live.play(us, against=Swindler, position=start, seed=1))
    assert hand.tap("review").startswith("There is nothing to review")
    hand.tap("hint")
    assert hand.screen["hint"]["summary"].startswith("Refuse 1 from Boot")
    hand.choose("Accept")
    hand.tap("review")
    assert hand.screen["review"]["lines"][0].startswith("Bad move 1, in round 9")
    assert "You chose to accept 1 from Boot" in hand.screen["review"]["lines"][0]
    assert (len(hand.game.review().chances), hand.game.review().ending) == (2, "The game is not over.")


def test_the_review_of_a_finished_game_is_that_of_the_engines_own(us):
    start = position({"owns": ["brown"], "cash": 100}, {"owns": {"orange": 5, "pink": 5, "light blue": 5}})
    hand = Hand(live.play(us, against="bold", position=start, seed=1)).play(Random(1))
    person = repeater(json.loads(hand.game.file.read_text())["answers"][0])
    expected = mc.review(mc.play(us, strategy=[person, "bold"], games=1, seed=1, position=start).replay(0))
    assert hand.screen["question"].startswith("Boot wins in round")
    assert hand.game.review().players.equals(expected.players)


def test_a_tax_is_paid_flat_or_as_a_share(us):
    game = mc.vary(us, dice=[[2], [2]], doubles=False, change={"Income Tax": {"tax_percent": 10}})
    for label, cash in [("50, as a share of your worth", 450), ("The flat 200", 300)]:
        hand = Hand(live.play(game, against="loner", position=position(), file=f"{cash}.json"))
        hand.choose("Throw")
        assert (hand.choose(label), hand.cash[0]) == ("", cash)


def test_without_pauses_between_turns_the_jail_card_is_a_question_of_its_own(us):
    hand = Hand(live.play(us, against="loner", position=position({"jail_cards": ["chance"]}), between_turns=False))
    hand.choose("Sell it for 50")
    assert hand.news.startswith("Hat gets 50 from the bank for the card. Hat throws")


def test_an_opponent_may_be_a_file(us, tmp_path):
    source = "import monopoly_core as mc\nclass Keen(mc.Player):\n    def bids(self, view, square): return 7\n"
    (tmp_path / "keen.py").write_text(source)
    hand = Hand(live.play(us, against="keen.py", position=position({"square": "Boardwalk"}, stage="buy")))
    hand.choose("Auction it")
    hand.choose("Bid", "100")
    assert hand.cash == [492, 1000]
