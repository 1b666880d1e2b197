"""Each kind of money result against the plain simulator, with the US money rules written out afresh."""

import random
from collections import Counter

import numpy as np
import pandas as pd
import pytest

import monopoly_core as mc
from monopoly_core.simulated.token.plain import Player, drawn_cards, thrown_dice

HOLDINGS = {"orange": 3, "dark blue": 0, "Baltic Avenue": 0, "railroad": 0, "utility": 0}
RENTS = {16: 550, 18: 550, 19: 600, 37: 70, 39: 100, 3: 4, 5: 200, 15: 200, 25: 200, 35: 200}
TAXES = {4: 200, 38: 100}


def play(game, turns, generator, start=0):
    """What one token pays and receives in these turns. Rents are keyed by their square."""
    player = Player(game, {deck.name: drawn_cards(deck, "replace", generator) for deck in game.decks})
    player.square, money, dice = start, Counter(), thrown_dice(game, generator)
    while turns:
        was_jailed, misses, faces = player.in_jail, player.misses, next(dice)
        roll = player.roll(faces)
        turns -= roll.ends_turn
        tried = game.rules.jail_turns == 3 or (game.rules.jail_turns == 2 and misses == 0)
        if was_jailed and roll.landings and not (tried and faces[0] == faces[1]):
            money["jail fines"] -= 50
        money["salary"] += 200 * roll.laps
        for card in roll.cards:
            money["cards"] += card.payment.cash
            money["repairs"] -= 9 * card.payment.repairs[0]
        nearest = any(card.text.startswith("Nearest") for card in roll.cards)
        for square, _ in roll.landings:
            money["taxes"] -= TAXES.get(square, 0)
            if square in (12, 28):
                money[square] += 10 * sum(next(dice) if nearest else faces)
            elif square in RENTS:
                money[square] += RENTS[square] * (2 if nearest else 1)
    money["rent"] = -sum(amount for key, amount in money.items() if isinstance(key, int))
    return money


def sample(game, games, turns, start=0):
    generator = random.Random(1)
    return pd.DataFrame([play(game, turns, generator, start) for _ in range(games)]).fillna(0)


def assert_mean(values, expected):
    assert abs(values.mean() - expected) <= 4.5 * values.std() / np.sqrt(len(values))


@pytest.fixture(scope="module", params=[1, 2, 3], ids=lambda stay: f"jail_turns={stay}")
def long_games(request):
    game = mc.load("us", jail_turns=request.param)
    return game, sample(game, 100, 3000) / 3000


@pytest.mark.slow
def test_income(long_games):
    game, per_turn = long_games
    for square, expected in mc.holdings_income(game, HOLDINGS, "turn").items():
        assert_mean(per_turn[game.position(square)], expected)


@pytest.mark.slow
def test_payback(long_games):
    game, per_turn = long_games
    turns = mc.payback(game, "turn", by="group", cumulative=True)["orange", "house3"]
    assert_mean(per_turn[[16, 18, 19]].sum(axis=1) * turns, 180 + 180 + 200 + 9 * 100)


@pytest.mark.slow
def test_cash_flow(long_games):
    game, per_turn = long_games
    for source, expected in mc.cash_flow(game, HOLDINGS)["per turn"].drop("total").items():
        assert_mean(per_turn[source], expected)


@pytest.mark.slow
def test_jail_policy(long_games):
    game, per_turn = long_games
    worth = mc.jail_policy(game, HOLDINGS)["worth"][game.rules.jail_turns]
    assert_mean(per_turn[["salary", "taxes", "cards", "jail fines", "rent"]].sum(axis=1), worth)


@pytest.mark.slow
def test_income_in_a_short_game(us):
    games = sample(us, 20_000, 4)
    for square, expected in mc.holdings_income(us, HOLDINGS, "turn", game_length=4).items():
        assert_mean(games[us.position(square)] / 4, expected)


@pytest.mark.slow
def test_rent_distribution_and_ruin(us):
    paid = -sample(us, 20_000, 5, start=10)["rent"]
    exact = mc.rent_distribution(us, HOLDINGS, turns=5, start="Jail")
    assert set(paid) <= set(exact.index)
    gap = max(abs((paid <= rent).mean() - chance) for rent, chance in exact.cumsum().items())
    assert gap < np.sqrt(np.log(2 / 0.001) / 2 / len(paid))  # the Dvoretzky-Kiefer-Wolfowitz bound
    assert_mean(paid > 700, mc.ruin_odds(us, HOLDINGS, 700, turns=5, start="Jail"))
