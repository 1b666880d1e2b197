"""Suggested offers, against `judge_trade` and against gains whose best price is known."""

import json

import pytest
from paths import BOARDS

import monopoly_core as mc
from monopoly_core.cli.advice import _offer_in_words
from monopoly_core.coach.bargaining import best_price, merit, range_around
from monopoly_core.coach.screening import payable_prices
from monopoly_core.coach.suggesting import _in_words
from monopoly_core.simulated.games.advice.deals import deals_for
from monopoly_core.simulated.games.advice.trials import trials_from

THREE = BOARDS / "trade.toml"


def seats(*owns, cash=500):
    names = ["Hat", "Boot", "Iron"]
    return {"players": [{"name": name, "cash": cash, "owns": its} for name, its in zip(names, owns, strict=False)]}


def window_on(game, position):
    running = dict.fromkeys(("workers", "client", "progress")) | {"max_rounds": 9, "decks": "cycle"}
    return trials_from(game, position, "balanced", 1, running).window()


def gains_at(game, offer, price, **keywords):
    deeds = {name: [each for each in gifts if isinstance(each, str)] for name, gifts in offer["trade"].items()}
    trade = {"Hat": [*deeds["Hat"], max(price, 0)], "Boot": [*deeds["Boot"], max(-price, 0)]}
    return mc.judge_trade(game, THREE, trade, limits=False, **keywords)["difference"][["Hat", "Boot"]]


@pytest.fixture(scope="module")
def offers(us):
    return mc.suggest_trades(us, THREE, seed=1, offers=2)


def test_it_finds_the_swap_that_the_players_would_make_anyway(offers):
    best = offers.iloc[0]
    assert (best["partner"], bool(best["gives"]), bool(best["gets"])) == ("Boot", True, True)
    assert min(best["difference"], best["partner_difference"]) > 0.1
    assert offers["difference"].is_monotonic_decreasing


def test_the_figures_are_those_of_judge_trade(us, offers):
    for _, offer in offers.iterrows():
        judged = mc.judge_trade(us, THREE, offer["trade"], seed=1, limits=False)
        assert offer[list(judged)].to_dict() == judged.loc["Hat"].to_dict()
        assert list(offer.filter(like="partner_")) == list(judged.loc["Boot", ["difference", "low", "high"]])


def test_the_range_suits_both_and_is_not_needlessly_narrow(us, offers):
    best = offers.iloc[0]
    assert best["least"] < best["pays"] < best["most"]
    for price in ((best["least"] + best["pays"]) // 2, (best["most"] + best["pays"]) // 2):
        assert gains_at(us, best, price, seed=2).min() > 0
    for price in (best["least"], best["most"]):
        assert -0.015 < gains_at(us, best, price, seed=2).min() < 0.05


def test_off_the_networks_ground_rollouts_screen(us):
    with pytest.warns(mc.ResultWarning, match="short rollouts screened 8 deals, since .* its amounts"):
        found = mc.suggest_trades(us, THREE, seed=1, player="boot", offers=1, games=2000, salary=150)
    assert (found.attrs["player"], list(found["partner"]), list(found["trade"][0])) == (
        "Boot",
        ["Hat"],
        ["Boot", "Hat"],
    )
    assert found["difference"][0] > 0.1


def test_a_gain_that_is_not_clear_is_not_listed(us):
    found = mc.suggest_trades(us, THREE, seed=1, offers=1, games=2)
    assert (len(found), found.attrs["tried"]) == (0, 1)


def test_with_nothing_to_suggest_it_says_why(us, offers):
    with pytest.warns(mc.ResultWarning, match="what one gains, the other loses"):
        duel = mc.suggest_trades(us, seats([16, 18, 21], [19, 23, 24]))
    apart = mc.suggest_trades(us, seats([16], [21], [1]))
    assert "shares no group" in apart.attrs["method"]
    assert (len(duel), len(apart), list(duel), list(apart)) == (0, 0, list(offers), list(offers))


@pytest.mark.parametrize(
    ("keywords", "message"),
    [({"trading": False}, "trading is off"), ({"player": "Dog"}, "Dog"), ({"offers": 0}, "offers")],
)
def test_refusals(us, keywords, message):
    with pytest.raises(mc.InputError, match=message):
        mc.suggest_trades(us, THREE, **keywords)


def test_the_deals_are_those_counted_by_hand(us):
    """Each of three groups stays or goes either way, but all three do not go one way. Railroads go only alone."""
    deals = list(deals_for(window_on(us, seats([1, 16, 37, 5], [3, 18, 19, 39, 15], [21])), 0))
    with_railroads = 2 * (1 + 3 + 3)
    assert len(set(deals)) == len(deals) == 3**3 - 1 - 2 + with_railroads


def test_prices_allow_for_interest_and_a_sale_beats_a_mortgage(us):
    window = window_on(us, seats({"Park Place": 0}, {"Boardwalk": "mortgaged"}, [], cash=100))
    prices = {bool(deal.gets): payable_prices(window, deal) for deal in deals_for(window, 0)}
    assert list(prices[True]) == list(range(10, 100 + 175 - 20, 10))
    assert list(prices[False]) == list(range(-270, -175, 10))  # Boot can borrow 175 on the deed that it buys


def test_the_best_price_is_the_nash_bargain():
    _, price = best_price(lambda price: merit(700 - price, 3 * (price - 420)), range(-1000, 1401, 10))
    assert abs(price - 560) <= 30
    assert best_price(lambda price: 1.0, range(5, 6)) == (1.0, 5)


def test_a_range_stops_at_the_first_price_that_does_not_suit():
    prices = range(-1000, 1401, 10)
    least, most = range_around(lambda price: -435 < price < 15 or price > 150, prices, -200)
    assert (-435 < least < -390, -30 < most < 15) == (True, True)
    assert range_around(lambda price: True, prices, 1400) == (-1000, 1400)


@pytest.mark.parametrize(
    ("least", "most", "words"),
    [
        (40, 200, "if Hat pays from £40 to £200."),
        (-90, 0, "if Boot pays from £0 to £90."),
        (-30, 70, "between Boot paying £30 and Hat paying £70."),
    ],
)
def test_the_words_say_who_pays(offers, least, most, words):
    assert _offer_in_words(offers.iloc[0].to_dict() | {"least": least, "most": most}, "Hat", "£")[-1].endswith(words)


def test_an_offer_is_put_in_words():
    trade = {"Hat": ["Pall Mall", "Whitehall", 1200], "Boot": ["Mayfair"]}
    assert _in_words(trade, mc.load("uk")) == "Hat gives Pall Mall, Whitehall and £1,200 in cash. Boot gives Mayfair."


def test_the_command(command, offers):
    words = ["suggest", "--position", THREE, "--seed", 1, "--offers", 2, "--format", "json"]
    assert json.loads(command(*words).stdout) == offers.to_dict("records")


def test_advise_points_to_it(us, command):
    pointer = "Hat could complete orange and red with Boot"
    assert all(words in mc.advise(us, THREE, games=500).attrs["method"] for words in ("suggest_trades", pointer))
    advised = command("advise", "--position", THREE, "--games", 500)
    assert (pointer in advised.stderr, "suggest" in advised.stdout) == (True, False)
    assert "suggest" not in command("advise", "--position", THREE, "--games", 500, "--no-trading").output
