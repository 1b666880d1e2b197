"""The expert: legal on any board, the same from a seed, as strong as the manual says, and each idea in a scene."""

import json
import random
import re
import subprocess
import sys

import pytest
from matches import share
from paths import ROOT
from random_play import random_board, random_house_rules

import monopoly_core as mc
from monopoly_core.simulated.games.players.expert import mind, settings


def answer(game, players, question, without=(), **position):
    """What the expert in the first seat says to a question, as its first turn ends."""
    answers = []

    class Asking(mc.Player):
        habits = mc.Expert(without=without)

        def proposes(self, view):
            answers.append(question(view))

    start = {"players": players, "stage": "build"} | position
    mc.play(game, games=1, seed=1, strategy=[Asking(), *["loner"] * (len(players) - 1)], position=start, max_rounds=1)
    return answers[0]


def test_it_breaks_no_rule_on_random_boards_under_random_house_rules():
    won, editions = 0, [name for name in mc.editions() if name != "junior"]  # it has cash for two to four only
    for seed in range(120):
        chance = random.Random(seed)
        game = random_board(chance) if seed % 4 else mc.load(chance.choice(editions))
        game = mc.vary(game, speed_die=chance.random() < 0.3)
        seats = ["expert", *chance.choices(["expert", "expert", "bold", "friedman"], k=chance.choice([1, 2, 3, 7]))]
        played = mc.play(
            game, games=40, seed=seed, strategy=seats, max_rounds=80, **random_house_rules(chance.choice, game)
        )
        won += played.games["winner"].count()
    assert won > 1500


def test_it_makes_no_offer_for_a_deed_that_has_gone_back_to_the_bank(us):
    game = mc.vary(us, change={"Income Tax": {"tax": 9000}}, auctions=False)
    players = [{"cash": 600, "owns": owns} for owns in ([16, 18, 21], [19, 23, 31], [24, 32, 34], [6, 8])]
    played = mc.play(game, games=3000, seed=1, strategy="expert", position={"players": players})
    assert played.games["winner"].count() == 3000


def test_a_game_depends_only_on_its_seed_and_number(us):
    played = mc.play(us, games=1100, seed=3, strategy="expert")
    assert played.games.equals(mc.play(us, games=1100, seed=3, strategy=mc.Expert(), workers=1).games)
    for number in range(985, 1015):
        assert len(played.replay(number).log) == played.games["turns"][number]
    league = mc.tournament(us, ["expert", mc.Expert(without="jail"), "bold"], games=60, seed=1)
    assert all(league.replay(number).ending for number in range(20, 40))
    assert played.games["winner"].isna().mean() < 0.01


def test_a_player_with_its_habits_plays_its_games(us):
    class Heir(mc.Player):
        habits = "expert"

        def bids(self, view, square):
            return view.usual("bids", square)

    games = [mc.play(us, games=100, seed=1, strategy=[each, "bold", "expert"]).games for each in (Heir(), "expert")]
    assert games[0].equals(games[1])


def test_a_player_with_its_habits_may_make_the_first_offer_itself(us):
    class Beggar(mc.Player):
        habits = "expert"

        def proposes(self, view):
            if view.refusals or view.random.random() < 0.5:
                return view.usual("proposes")
            return {view.name: [], view.others[0].name: [10**6]}

    assert mc.play(us, games=60, seed=1, strategy=[Beggar(), "expert", "bold"], forfeit=True).faults.empty


@pytest.mark.parametrize(("players", "least"), [(4, 0.4), (2, 0.6)])
def test_it_beats_balanced(us, players, least):
    assert share(us, "expert", "balanced", players, 6000) > least * players


@pytest.mark.parametrize(
    "against", ["bold", "cautious", "loner", "friedman", mc.Strategy(ask=6, build_to=4, bid=1.3)], ids=str
)
@pytest.mark.parametrize("players", [2, 4])
def test_it_is_clearly_above_par_against_other_habits(us, against, players):
    assert share(us, "expert", against, players, end_after_rounds=200) > 1.2


@pytest.mark.parametrize(
    "game",
    [
        lambda: mc.load("fr", speed_die=True),
        lambda: mc.load("uk", dice="3d4", free_parking_pot=True),
        lambda: mc.load("us", end_after_rounds=20, richest_by="cash"),
        lambda: mc.load("pocket", end_after_rounds=60),
    ],
)
def test_it_is_above_par_in_games_that_it_was_not_tuned_on(game):
    assert share(game(), "expert", "balanced", 3) > 1.1


def test_a_deed_is_worth_more_if_it_completes_or_blocks_a_group(us):
    def bid(mine, theirs, **options):
        players = [{"cash": 3000, "owns": mine}, {"cash": 3000, "owns": theirs}, {"cash": 3000}]
        return answer(us, players, lambda view: view.usual("bids", view.squares["New York Avenue"]), **options)

    two = ["St. James Place", "Tennessee Avenue"]
    assert bid(two, []) > bid([], []) < bid([], two)
    assert bid(two, [], without="valuing") == 200


def test_it_mortgages_to_build_and_to_buy(us):
    # They raise 530, which buys a house on top of the largest reserve that tuning can choose.
    odd_deeds = dict.fromkeys(["utility", "Baltic Avenue", "Pacific Avenue", "Boardwalk"], 0)
    players = [{"cash": 0, "owns": {"orange": 2} | odd_deeds}, {"cash": 900, "square": 10}]
    assert answer(us, players, lambda view: view.usual("builds").action) == "mortgage"
    assert answer(us, players, lambda view: view.usual("builds"), "mortgaging to build") is None
    for without, bids in (((), True), ("mortgaging to buy", False)):
        assert (
            answer(us, players, lambda view: view.usual("bids", view.squares["Atlantic Avenue"]) > 0, without) == bids
        )


def test_it_keeps_its_houses_while_a_rival_needs_them(us):
    players = [{"cash": 5000, "owns": {"orange": 4, "red": 4, "brown": 4}}, {"cash": 5000, "owns": "green"}]
    assert answer(us, players, lambda view: view.usual("builds")) is None
    assert answer(us, players, lambda view: view.usual("builds").action, "shortage") == "build"


def test_it_leaves_jail_early_and_stays_late(us):
    for owns, expected in (({}, "pay"), ({"orange": 5, "red": 3}, "stay")):
        players = [{"cash": 1000, "square": "In Jail"}, {"cash": 1000, "owns": owns}]
        assert answer(us, players, lambda view: view.usual("in_jail")) == expected


@pytest.mark.parametrize(("gives", "gets", "taken"), [(1, 19, False), (19, 1, True)])
def test_it_refuses_the_worse_half_of_a_swap(us, gives, gets, taken):
    class Swapper(mc.Player):
        def proposes(self, view):
            return {view.name: [us.labels[gives]], view.others[0].name: [us.labels[gets]]}

    rest = {1: [3], 19: [16, 18]}
    players = [{"cash": 1500, "owns": [gives, *rest[gets]]}, {"cash": 1500, "owns": [gets, *rest[gives]]}]
    start = {"players": players, "stage": "build"}
    played = mc.play(us, games=1, seed=1, strategy=[Swapper(), "expert"], position=start, max_rounds=1)
    assert ("trades with" in played.replay(0).log["story"][1]) == taken


def test_the_settings_are_the_same_everywhere():
    assert [name for name, _ in mind.Settings._fields_] == list(settings.RANGES) == list(mc.Expert().settings(2))
    assert [name for name, _ in mind.Ideas._fields_] == [idea.replace(" ", "_") for idea in mc.Expert.ideas]
    assert mc.Expert(settings=mc.Expert().settings()).settings(2) == mc.Expert().settings(8)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"without": "luck"}, "unknown idea"),
        ({"settings": {"bid": 9}}, "from 0.4 to 1.6"),
        ({"settings": {"bd": 1}}, "bid"),
    ],
)
def test_bad_settings_are_refused(options, message):
    with pytest.raises(mc.InputError, match=message):
        mc.Expert(**options)


def test_a_checkpoint_knows_the_expert(us, tmp_path):
    options = {"games": 50, "seed": 1, "checkpoint": tmp_path / "run.json"}
    assert mc.play(us, strategy="expert", **options).games.equals(mc.play(us, strategy="expert", **options).games)
    with pytest.raises(mc.InputError, match="strategy"):
        mc.play(us, strategy=mc.Expert("expert", settings={"bid": 0.5}), **options)


def test_tuning_resumes_to_the_same_settings(tmp_path):
    def tune(out):
        options = ["--players", "2", "--generations", "2", "--games", "16", "--journal", journal, "--out", out]
        subprocess.run([sys.executable, "-m", "tuning", "tune", *options], cwd=ROOT, check=True, capture_output=True)
        return json.loads(out.read_text())

    journal = tmp_path / "journal.jsonl"
    whole, text = tune(tmp_path / "whole.json"), journal.read_text()
    journal.write_text(text[: len(text) // 2].rstrip("]"))
    assert tune(tmp_path / "resumed.json") == whole
    assert journal.read_text().count("]") == text.count("]")
    assert whole["two"] != mc.Expert().settings(2)
    assert whole["more"] == mc.Expert().settings(4)


@pytest.mark.parametrize(("players", "settings"), [(4, {}), (2, {}), (3, {"bid": 1.6, "buy_from": 1.6})])
def test_it_never_pays_more_for_a_deed_that_it_has_just_declined(us, players, settings):
    played, declined = mc.play(us, players, 40, 2, mc.Expert(settings=settings), 300), 0
    for story in (str(played.replay(game)) for game in range(40)):
        declined += story.count("declines")
        for _, deed, paid in re.findall(
            r"(Seat \d) declines to buy ([^\n]*?)\. (?:\1 (?:owes|pays) the bank )([\d,]+) at", story
        ):
            assert int(paid.replace(",", "")) <= us.squares[us.position(deed)].deed.price
    assert declined


def test_the_usual_offer_is_one_legal_trade_whatever_the_player_has_done_since(us):
    partners = []

    class Forgetful(mc.Player):
        """It lets the expert name its prices, and spends its money before it makes the second offer."""

        habits = "expert"

        def interrupts(self, view):
            view.usual("proposes")
            return view.to_move == view.name

        def proposes(self, view):
            if not view.refusals:
                return {view.name: [], view.others[0].name: [view.others[0].raisable + 1]}
            if trade := view.usual("proposes"):
                partners.append(len(trade.keys()) - 1)
            return trade

    assert mc.play(us, 4, 150, 1, Forgetful(), 60).faults.empty
    assert {1, 2} <= set(partners)
