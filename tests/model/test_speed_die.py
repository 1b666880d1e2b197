"""The Speed Die: against a count by hand, scripted throws, and both simulators."""

import itertools
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from strategies import by_its_own_lights, speedy_games
from test_properties import assert_close

import monopoly_core as mc

MR, BUS = "Mr. Monopoly", "Bus"
THROWS = list(itertools.product(range(1, 7), range(1, 7), (1, 2, 3, MR, MR, BUS)))
LATE = {"mine": ["orange", "railroad"], "mortgaged": "red", "theirs": "rest"}
PAST_GO = [(6, 5, 1)] * 2 + [(6, 4, 1), (6, 3, 1)]  # by 11, 22 and 32 to 1, with blank cards


@pytest.fixture
def speedy(us):
    return mc.vary(us, speed_die=True)


@pytest.fixture
def no_cards(speedy):
    return mc.vary(speedy, decks={"chance": ["Blank"], "chest": ["Blank"]})


def counted_by_hand(start, doubles, stops, liked):
    """(square or "jail", doubles) after each of the 216 throws, on the US board with blank cards."""
    ends = Counter()
    for first, second, third in THROWS:
        triple, again = first == second == third, first == second != third
        reach = [first + second + (third if third in (1, 2, 3) else 0)]
        reach += range(1, 41) if triple else sorted([first, second]) if third == BUS else []
        squares = [(start + steps) % 40 for steps in reach]
        square = liked if liked in squares else squares[0]
        if square == 30 or (again and doubles == 2):
            ends["jail", 0] += 1
            continue
        if third == MR:
            square = next(each % 40 for each in range(square + 1, square + 40) if each % 40 in stops)
        ends[square, doubles + 1 if again else 0] += 1
    return ends


@pytest.mark.parametrize("liked", [None, 24])
@pytest.mark.parametrize("ownership", [None, LATE, {"bank": ["Boardwalk", "Baltic Avenue"], "mine": "rest"}], ids=str)
def test_one_roll_against_a_count_of_the_216_throws(no_cards, ownership, liked):
    stops = set(range(40)) - {0, 2, 4, 7, 10, 17, 20, 22, 30, 33, 36, 38}
    if ownership:
        stops = stops - {5, 15, 25, 35, 16, 18, 19, 21, 23, 24} if ownership is LATE else {3, 39}
    game = mc.vary(no_cards, ownership=ownership, speed_policy=liked and [liked])
    matrix = mc.build_chain(game, exact=True).matrix
    for start, doubles in itertools.product(set(range(40)) - {30}, range(3)):
        row = matrix.loc[game.labels[start], doubles, 0, True]
        found = {(name, count): 216 * chance for (name, count, _, in_use), chance in row.items() if chance and in_use}
        assert found == {
            ("In Jail" if square == "jail" else game.labels[square], count): ways
            for (square, count), ways in counted_by_hand(start, doubles, stops, liked).items()
        }


@pytest.mark.slow
def test_the_opening_is_the_plain_game(us, speedy):
    assert mc.odds(speedy, after=2, exact=True).tolist() != mc.odds(us, after=2, exact=True).tolist()  # by a card to Go
    assert mc.odds(speedy, after=1, exact=True).equals(mc.odds(us, after=1, exact=True))
    assert mc.lap_odds(speedy, exact=True).equals(mc.lap_odds(us, exact=True))
    assert mc.build_chain(speedy, exact=True).long_run().xs(False, level="speed_die").sum() == 0


def test_a_start_other_than_go_is_in_mid_game(no_cards):
    # Only 6, 6 and 3 goes 15 squares, but for Mr. Monopoly, who adds at most 2 from Baltic's 12.
    assert mc.odds(no_cards, after=1, start="Baltic Avenue", exact=True)["Tennessee Avenue"] == Fraction(1, 216)
    assert mc.odds(no_cards, after=1, start="Go")["Pennsylvania Railroad"] == 0
    assert mc.odds(no_cards, after=1, start=("Go", 0, 0, True), exact=True)["Pennsylvania Railroad"] == Fraction(1, 216)


@pytest.mark.parametrize(
    ("rules", "start", "throws", "landed", "turns"),
    [
        ({}, 0, [*PAST_GO, (1, 2, 2)], [11, 22, 32, 1, 6], 5),
        ({}, 1, [(1, 2, MR)], [4, 5], 1),
        ({}, 1, [(2, 2, MR), (1, 2, BUS)], [5, 6, 9], 1),
        ({}, 27, [(1, 2, MR)], [30, 40], 1),
        ({}, 1, [(4, 4, 1), (4, 4, BUS), (4, 4, MR)], [10, 18, 40], 1),
        ({}, 1, [(4, 4, 1), (4, 4, BUS), (2, 2, 2), (1, 2, 1)], [10, 18, 24, 28], 2),
        ({}, 40, [(1, 2, 3)], [16], 1),
        ({"jail_turns": 3}, 40, [(1, 2, 3), (3, 3, 3), (1, 2, 1)], [16, 20], 3),
        ({"jail_turns": 3}, 40, [(1, 2, MR)] * 3, [13], 3),
        ({"speed_policy": {"In Jail": -1}}, 24, [(2, 4, BUS)], [26], 1),
        ({"speed_policy": ["Go"]}, 5, [(1, 1, 1)], [0], 1),
        ({"ownership": LATE}, 11, [(1, 2, MR)], [14, 26], 1),
        ({"ownership": {"mine": "rest"}}, 11, [(1, 2, MR)], [14], 1),
        ({"ownership": {"bank": [14], "theirs": "rest"}}, 11, [(1, 2, MR)], [14], 1),
    ],
)
def test_scenes(no_cards, rules, start, throws, landed, turns):
    game = mc.vary(no_cards, **rules)
    log = mc.trace(game, throws=throws, start=game.places[start])
    assert [game.places.index(each) for landings in log["landings"] for each in landings] == landed
    assert log["turn"].iloc[-1] == turns


def test_the_second_move_starts_where_a_card_left_the_token_and_earns_a_salary(speedy):
    log = mc.trace(speedy, throws=[(1, 2, MR)], start=4, decks={"chance": ["Advance to Boardwalk"]})
    assert log.loc[1, ["landings", "laps"]].tolist() == [("Chance (7)", "Boardwalk", "Mediterranean Avenue"), 1]


def test_a_utility_charges_for_all_three_dice(no_cards):
    game = mc.vary(no_cards, doubles=False, ownership={"theirs": "utility", "mine": "rest"})
    expected = Counter()
    for first, second, third in THROWS:  # from square 6, Electric Company is 6 ahead and Water Works 22
        pips = first + second + (third if third in (1, 2, 3) else 0)
        expected[10 * pips * ((pips == 6) + (third == MR))] += 1 / 216
    assert mc.rent_distribution(game, "utility", start=6).to_dict() == pytest.approx(expected)


def test_a_fresh_throw_is_of_three_dice_once_they_are_in_use():
    squares = ["Go", {"name": "Luck", "deck": "luck"}, {"name": "Works", "price": 10, "dice_rent": [0]}]
    decks = {"luck": [{"to": "Works", "fresh_throw_rent": 6}]}
    game = mc.make_game(squares, decks=decks, dice=[[1]], speed_die=True, ownership={"theirs": "rest"})
    assert mc.rent_distribution(game, "Works").to_dict() == {6: 1}
    by_card = mc.landings(game, "roll", exact=True).loc["Works", "card"]
    assert mc.income(game, exact=True)["Works", "own1"] == by_card * 6 * 2


@pytest.mark.parametrize("start", [None, "In Jail"])
def test_the_distribution_of_rent_has_the_mean_income(speedy, start):
    game, holdings = mc.vary(speedy, ownership=LATE, speed_policy=["utility"]), {"utility": 0, "pink": 3}
    rents = mc.rent_distribution(game, holdings, 12, start)
    assert rents.sum() == pytest.approx(1)
    if start is None:
        assert rents @ rents.index == pytest.approx(
            12 * mc.holdings_income(game, holdings, "turn", game_length=12).sum()
        )


@pytest.mark.slow
@given(speedy_games())
def test_fractions_add_up_and_agree_with_floats(game):
    assert set(mc.build_chain(game, exact=True).matrix.sum(axis=1)) == {1}
    for question in (mc.visits, mc.odds, lambda game, **exact: mc.lap_odds(game, 2, **exact)):
        exact = question(game, exact=True)
        assert {type(value) for value in exact} == {Fraction}
        assert question(game).tolist() == pytest.approx(exact.astype(float).tolist(), abs=1e-9)


@pytest.mark.slow
@given(speedy_games())
def test_the_simulator_agrees_on_random_boards_and_policies(game):
    length, number = 8, 100_000
    run = mc.simulate(game, length * number, game_length=length, seed=1)
    for square in game.places:
        for counted, paid_on in ((run.counts, "rest"), (run.landings.sum(axis=1), "landing")):
            assert_close(counted[square], mc.rewards(game, {square: 1}, paid_on=paid_on).over(length), number)
    assert_close(run.laps, mc.rewards(game, "laps").over(length), number)
    assert_close(run.turns, mc.build_chain(game).rewards(lambda _, state: state[1] == 0).over(length), number)


@pytest.mark.slow
@given(speedy_games())
def test_the_two_simulators_make_the_same_moves(game):
    generator = random.Random(1)
    throws = [[generator.choice(die) for die in (*game.rules.dice.faces, (1, 2, 3, MR, BUS))] for _ in range(300)]
    plain, compiled = (mc.simulate(game, throws=throws, decks={}, engine=each) for each in ("plain", "compiled"))
    assert plain.landings.equals(compiled.landings)
    assert plain.dice.equals(compiled.dice)
    assert (plain.counts.tolist(), plain.laps, plain.turns) == (compiled.counts.tolist(), compiled.laps, compiled.turns)


@pytest.mark.slow
@pytest.mark.parametrize(
    "policy", ["sum", {"orange": -1, "In Jail": 1}, by_its_own_lights], ids=["sum", "worths", "own"]
)
@pytest.mark.parametrize("ownership", [None, LATE], ids=["early", "late"])
def test_the_long_run_of_the_us_board(speedy, policy, ownership):
    game = mc.vary(speedy, speed_policy=policy, ownership=ownership, jail_turns=3)
    run = mc.simulate(game, 10**7, 1)
    assert (abs(run.odds - mc.odds(game)) <= 4.5 * run.stderr).all()
    np.testing.assert_allclose(run.landings / run.rolls, mc.landings(game, "roll"), atol=3e-4)
    assert list(run.landings) == ["dice", "card", "square", "third_doubles", "mr_monopoly"]


@pytest.mark.slow
def test_known_decks():
    game = mc.load("pocket", speed_die=True, dice="2d3")
    run = mc.simulate(game, 10**6, 1, {})
    assert (abs(run.odds - mc.deck_odds(game)) <= 4.5 * run.stderr).all()


def test_distance_follows_the_choice():
    game = mc.make_game(
        ["Go", *({"name": n, "price": 1} for n in "ABCDE")], dice="2d2", speed_die=True, speed_policy="B"
    )
    assert mc.rewards(game, "distance", exact=True).long_run()["mean"] == 6 * mc.laps(game, "roll", exact=True)


@pytest.mark.parametrize("name", ["board.toml", "board.xlsx"])
def test_a_policy_and_an_ownership_are_saved(speedy, tmp_path, name):
    game = mc.vary(speedy, ownership=LATE, speed_policy=pd.Series({"orange": 0.5, "New York Avenue": -2, "Chance": 1}))
    mc.save(game, tmp_path / name)
    assert mc.load(tmp_path / name) == game != speedy
    with pytest.raises(mc.InputError, match="Python function"):
        mc.save(mc.vary(game, speed_policy=by_its_own_lights), tmp_path / name)
    assert mc.load(tmp_path / name) == game


def test_holdings_serve_as_an_ownership(speedy):
    theirs = [{"pink": 3, "red": "mortgaged"}, ["brown", "light blue", "yellow", "green", "dark blue", "utility"]]
    as_holdings = mc.vary(speedy, ownership={"theirs": theirs, "mine": "rest"})
    assert mc.odds(as_holdings).equals(mc.odds(mc.vary(speedy, ownership=LATE)))
    with pytest.warns(UserWarning, match="lists St. James Place under 'mine'"):
        mc.ruin_odds(as_holdings, {"orange": 3}, 500)


def test_a_function_is_asked_when_the_game_is_made(speedy):
    liked = ["Go"]
    policy = lambda choice: liked[0] if liked[0] in choice.options else choice.options[0]  # noqa: E731
    first = mc.vary(speedy, speed_policy=policy)
    liked[0] = "Boardwalk"
    for game, square in ((first, "Go"), (mc.vary(speedy, speed_policy=policy), "Boardwalk")):
        assert mc.odds(game).equals(mc.odds(mc.vary(speedy, speed_policy=square)))


@pytest.mark.slow
def test_a_checkpoint_tells_policies_apart(speedy, tmp_path):
    mc.simulate(mc.vary(speedy, speed_policy=by_its_own_lights), 1000, 1, checkpoint=tmp_path / "run.json")
    with pytest.raises(mc.InputError, match="another board or rule"):
        mc.simulate(mc.vary(speedy, speed_policy=lambda c: c.options[-1]), 1000, 1, checkpoint=tmp_path / "run.json")


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"speed_policy": "orang"}, "speed_policy: unknown square or group 'orang'"),
        ({"speed_policy": {"orange": "high"}}, "Give a number"),
        ({"speed_policy": {"Boardwalk": 1, 39: 2}}, "given twice"),
        ({"speed_policy": lambda choice: "Go"}, "Return one of choice.options"),
        ({"speed_policy": "{orange: 1}"}, "double quotes"),
        ({"ownership": {"orange": "mine"}}, "unknown owner"),
        ({"ownership": ["orange"]}, "expected a table"),
        ({"ownership": {"mine": "Go"}}, "nobody can own it"),
        ({"ownership": {"mine": "rest", "theirs": "rest"}}, "both have the rest"),
        ({"ownership": {"mine": "red", "theirs": "red"}}, "given twice"),
        ({"dice": "6d6"}, "limit is 10,000"),
    ],
)
def test_bad_input(speedy, rules, message):
    with pytest.raises(mc.InputError, match=message):
        mc.vary(speedy, **rules)


def test_what_leaves_the_die_out_says_so(us, speedy):
    for question in (mc.dice_odds, mc.dice_matrix, mc.non_dice_matrix, mc.move_matrix):
        with pytest.warns(UserWarning, match="white dice alone"):
            assert question(speedy).equals(question(us))
    with pytest.warns(UserWarning, match="nowhere to go"):
        mc.make_game(range(10), speed_die=True)
    with pytest.raises(mc.InputError, match="the method `moves` of a Player"):
        mc.play(mc.vary(speedy, speed_policy=by_its_own_lights))
    with pytest.raises(mc.InputError, match="Speed Die's face last"):
        mc.trace(speedy, throws=[(3, 4)])


def test_the_command_and_a_sweep(command, us, speedy):
    words = ["odds", "--speed-die", "--ownership", '{mine = ["orange"], theirs = "rest"}', "--speed-policy", "orange"]
    game = mc.vary(speedy, ownership={"mine": "orange", "theirs": "rest"}, speed_policy=["orange"])
    assert f"{mc.odds(game)['New York Avenue']:.4%}" in command(*words).output
    table = mc.sweep(us, mc.laps, speed_die=[False, True], speed_policy=["sum", "Go"])
    assert table["speed_policy"].tolist() == ["sum", '{"Go": 1.0}'] * 2
    assert table["value"].tolist()[:3] == [mc.laps(us), mc.laps(us), mc.laps(speedy)]


def test_sales_without_the_die_agree_with_the_chain(us):
    rounds = mc.sale_rounds(us, 3, 1500, 1, max_rounds=10)
    for square in ("Baltic Avenue", "Illinois Avenue", "Boardwalk"):
        unsold = (1 - mc.landing_odds(us, square, 10)) ** 3
        assert abs(rounds[square].isna().mean() - unsold) < 4 * np.sqrt(unsold * (1 - unsold) / 1500)


@pytest.mark.parametrize("seeks", [False, True])
def test_the_first_sale_with_the_die_agrees_with_the_chain(speedy, seeks):
    game = mc.vary(speedy, ownership={"bank": "dark blue", "theirs": "rest"})
    first = mc.sale_rounds(game, 1, 3000, 1, seek_unsold=seeks).min(axis=1)
    exact = mc.landing_time(mc.vary(game, speed_policy={"dark blue": int(seeks)}), "dark blue")
    assert abs(first.mean() - exact) < 4 * first.sem()


def test_holdings_are_sold_in_a_game_that_states_no_ownership():
    bare, owned = mc.load("us", speed_die=True), {"orange": 3}
    theirs, mine = (mc.vary(bare, ownership={whose: owned}) for whose in ("theirs", "mine"))
    assert mc.holdings_income(bare, owned).sum() == pytest.approx(49.48, abs=0.005)
    assert mc.ruin_odds(bare, owned, 500, 9) == mc.ruin_odds(theirs, owned, 500, 9)
    assert mc.jail_policy(bare, owned).equals(mc.jail_policy(theirs, owned))
    assert mc.best_building(bare, owned, 300).equals(mc.best_building(theirs, owned, 300))
    assert mc.best_policy(bare, owned).per_turn == mc.best_policy(theirs, owned).per_turn
    assert mc.cash_flow(bare, owned).equals(mc.cash_flow(mine, owned))
