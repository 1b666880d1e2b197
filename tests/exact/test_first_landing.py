"""The first landing on some squares, against hand counts, a second solver and the simulator."""

import math
from collections import Counter
from fractions import Fraction

import pytest
from by_hand import Board
from hypothesis import assume, given
from strategies import games

import monopoly_core as mc


def by_hand(squares, start, turns, stays):
    board, going, landed = Board(stays=stays), {((start, 0, 0), 0): 1}, 0
    while going:
        before, going = going, Counter()
        for (state, turn), share in before.items():
            for chance, after, landings, *_ in board.roll(state):
                if set(landings) & set(squares):
                    landed += share * chance
                elif turn + (after[1] == 0) < turns:
                    going[after, turn + (after[1] == 0)] += share * chance
    return landed


@pytest.mark.parametrize("stays", [False, True])
@pytest.mark.parametrize(
    ("squares", "numbers"),
    [("dark blue", [37, 39]), ("Go To Jail", [30]), (["chance", 5], [5, 7, 22, 36]), ("In Jail", [40]), (31, [31])],
)
def test_against_a_second_solver(squares, numbers, stays):
    found = mc.landing_odds(mc.load(jail_turns=3 if stays else 1), squares, 4, start="Pacific Avenue")
    assert found == pytest.approx(by_hand(numbers, 31, 4, stays), rel=1e-12)


def test_a_coin_on_four_squares():
    game = mc.make_game(["Go", "Elm", "Oak", {"name": "Slide", "by": -2}], dice="1d2")
    assert [mc.landing_odds(game, "Slide", n, exact=True) for n in range(3)] == [0, 0, Fraction(1, 2)]
    # From Go, Elm and Oak: g = 1 + (e + o) / 2, e = 1 + o / 2 and o = 1 + g / 2.
    assert mc.landing_time(game, "Slide", exact=True) == Fraction(18, 5)
    assert mc.landing_time(mc.make_game(range(4), dice=[[2]]), "1") == math.inf


def test_on_a_square_that_keeps_the_token_a_landing_is_a_rest(us):
    assert mc.landing_time(us, "Boardwalk", "roll") == pytest.approx(mc.build_chain(us).hitting_time("Boardwalk"))


@pytest.mark.slow
@given(games())
def test_against_traces_from_a_start(game):
    start, target = game.places[-1], game.labels[1]
    assume(start == "In Jail" or not game.squares[-1].move)
    chance = mc.landing_odds(game, target, 3, "roll", start=start)
    hits = sum(target in mc.trace(game, 3, seed, start=start)["landings"].sum() for seed in range(150))
    assert abs(hits - 150 * chance) <= 4.5 * math.sqrt(150 * chance * (1 - chance)) + 1


def test_a_trace_from_jail(us):
    log = mc.trace(mc.vary(us, jail_turns=3), throws=[(1, 2), (4, 4)], start="In Jail")
    assert list(log["rest"]) == ["In Jail", "Tennessee Avenue"]
    for start, message in (("Go To Jail", "no token rests"), ({"Go": 1}, "begins on one square")):
        with pytest.raises(mc.InputError, match=message):
            mc.trace(us, start=start)


def test_the_command(command):
    assert "31.81%" in command("chance", "--on", "dark blue", "--within", 2, "--start", "Pacific Avenue").output
    assert "5.56% = 1/18" in command("chance", "--on", 3, "--per", "roll", "--exact").output
    assert "Did you mean 'dark blue'?" in command("chance", "--on", "dark blu").output
