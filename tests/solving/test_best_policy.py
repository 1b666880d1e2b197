"""Policy iteration for one token, against a list of every policy, QuantEcon, and the chain."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
import quantecon
from hypothesis import HealthCheck, given, settings
from scipy import sparse
from strategies import games

import monopoly_core as mc
from monopoly_core import plot
from monopoly_core.solving.token_policy import token_process

DISCOUNT, RENT, SALARY, FINE = 0.9, 70, 30, 12
GO, JAIL, ELM, POLICE = range(4)


def moved(square, steps, second_move=False):
    """The state and the cash. States 0 to 2 are squares, and 3 to 5 are a prisoner's tries."""
    laps, square = divmod(square + steps, 4)
    cash = SALARY * laps - RENT * (square == ELM)
    if second_move and square in (GO, JAIL):
        return ELM, cash - RENT
    return 3 if square == POLICE else square, cash


def row(*outcomes):
    """Of equally likely outcomes: the chances of the six states, and then the mean cash."""
    return np.mean([[*np.eye(6)[state], cash] for state, cash in outcomes], axis=0)


def rolls(square):
    """With the white dice (1, 1) or (1, 2): a row for each way to make the three choices."""
    fixed = [moved(square, steps) for steps in (4, 5, 4, 5, 6)] + [moved(square, steps, True) for steps in (2, 2, 3, 3)]
    return [row(*fixed, *(moved(square, s) for s in steps)) for steps in product((1, 2, 3, 4), (1, 2), (1, 2, 3))]


def test_it_is_the_best_of_all_the_policies_of_a_small_board():
    state, cash = moved(JAIL, 3)
    stays = [row(moved(JAIL, 2), miss) for miss in ((4, 0), (5, 0), (state, cash - FINE))]
    tables = np.array(
        [
            [
                go,
                jail,
                elm,
                *(jail - FINE * np.eye(7)[6] if pays else stay for pays, stay in zip(paying, stays, strict=True)),
            ]
            for go, jail, elm in product(*map(rolls, (GO, JAIL, ELM)))
            for paying in product((False, True), repeat=3)
        ]
    )
    values = np.linalg.solve(np.eye(6) - DISCOUNT * tables[:, :, :6], tables[:, :, 6:])[:, :, 0]
    squares = [
        "Go",
        {"name": "Jail", "kind": "jail"},
        {"name": "Elm", "price": 10, "rent": RENT},
        {"name": "P", "to_jail": True},
    ]
    game = mc.make_game(
        squares, bank={"salary": SALARY, "jail_fine": FINE}, dice=[[1], [1, 2]], doubles=False, speed_die=True
    )
    best = mc.best_policy(game, "Elm", discount=DISCOUNT)
    assert len(values) == 24**3 * 8
    assert best.values.xs(True, level="speed_die").tolist() == pytest.approx(values.max(axis=0).tolist())
    assert best.iterations > 1


def test_quantecon_finds_the_same_on_the_us_board(us):
    game, held = mc.vary(us, speed_die=True, ownership={"theirs": "rest"}), {"orange": 3, "dark blue": 5}
    state, reward, onward = token_process(game, held, None, 0.95).process
    # DiscreteDP has one discount for all steps. So ours, which falls only as a turn ends, is a chance of stopping.
    size, stopping = onward.shape[1], (1 - onward.sum(axis=1)).clip(0)[:, None]
    chances = sparse.vstack([sparse.hstack([onward, stopping]), sparse.eye(1, size + 1, size)]).tocsr()
    states = np.append(state, size)
    actions = np.arange(len(states)) - states.searchsorted(states)
    theirs = quantecon.markov.DiscreteDP(np.append(reward, 0), sparse.csr_matrix(chances), 1 - 1e-12, states, actions)
    ours = mc.best_policy(game, held, discount=0.95).values
    assert ours.tolist() == pytest.approx(
        theirs.solve("policy_iteration", max_iter=30).v[: len(ours)].tolist(), abs=1e-6
    )


@pytest.mark.parametrize(("held", "best"), [({}, "pay"), ({"orange": 3, "utility": 0, "railroad": 0}, "stay")], ids=str)
@pytest.mark.parametrize("rules", [{}, {"speed_die": True, "double_salary_on_go": True}], ids=str)
def test_the_chain_earns_as_much_under_that_policy(held, best, rules):
    """The best choices in jail must be one of the three habits, so here Mr. Monopoly has every deed to stop at."""
    game = mc.load("us", **rules, ownership={"theirs": "rest"} if rules else None)
    policy = mc.best_policy(game, held)
    by_jail_turns = mc.jail_policy(mc.vary(game, speed_policy=policy.speed_policy) if rules else game, held)["worth"]
    assert policy.per_turn == pytest.approx(by_jail_turns.max(), abs=1e-3)
    assert rules or list(policy.jail["best"]) == [best, best, "stay"]
    assert (policy.moves["gain"] >= -1e-6).all()


@settings(max_examples=25, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(games())
def test_no_simple_policy_does_better_on_a_random_board(game):
    free = [label for label, square in zip(game.labels, game.squares, strict=True) if not square.group]
    if not free or game.rules.dice.always_double or not game.rules.jail_ends_turn or game.jail is None:
        return
    game = mc.vary(game, change={free[-1]: {"price": 100, "rent": 300}}, speed_die=True)
    assert mc.best_policy(game, free[-1]).per_turn >= mc.jail_policy(game, free[-1])["worth"].max() - 0.01


def test_a_square_that_is_worth_enough_draws_the_token(us):
    moves = mc.best_policy(mc.vary(us, speed_die=True), worths={"Boardwalk": 10_000}).moves
    assert set(moves[moves["kind"] == "three of a kind"]["best"]) == {"Boardwalk"}


@pytest.mark.parametrize(
    ("rules", "options", "message"),
    [
        ({}, {"discount": 1}, "from 0 to"),
        ({}, {"worths": {"Go": "much"}}, "worths: expected a number"),
        ({}, {"worths": {"Nowhere": 1}}, "Nowhere"),
        ({"jail_ends_turn": False}, {}, "no choice"),
    ],
)
def test_bad_questions_are_refused(rules, options, message):
    with pytest.raises(mc.InputError, match=message):
        mc.best_policy(mc.load("us", **rules), **options)


def test_a_picture_of_a_policy_names_the_better_action():
    gains = pd.DataFrame({"early": [2.0, 0.0], "late": [-30.0, np.nan]}, ["$a$", "b"])
    texts = [each.get_text() for each in plot.policy(gains, ("pay", "stay")).axes[0].texts]
    assert texts == ["pay\n2.0", "stay\n30.0", "either", ""]
    with pytest.raises(mc.InputError, match="two actions"):
        plot.policy(gains, "pay")
