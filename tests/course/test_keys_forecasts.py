"""Chapter 17's kinds of problem, solved again by other methods."""

import numpy as np
import pytest
from keys import assert_keys_agree, automatic_kinds


def guess_from_a_guess(first, second, ending, alpha):
    """The new guess is a weighted mean of the two old guesses and the result."""
    return np.dot([1 - alpha, alpha * (1 - alpha), alpha**2], [first, second, ending == "won"])


def lead_thrown_away(coins, start, lead):
    """A chain whose state also remembers whether the lead was reached."""
    moves = np.zeros((2, coins + 1, 2, coins + 1))
    for has_led in (0, 1):
        for held in range(coins + 1):
            for after in (held - 1, held + 1) if 0 < held < coins else (held, held):
                moves[has_led, held, int(has_led or after == lead), after] += 0.5
    in_the_end = np.linalg.matrix_power(moves.reshape(2 * coins + 2, -1), 2**14).reshape(moves.shape)
    return in_the_end[0, start, 1, 0]


def share_of_skill(players, w):
    """The squared correlation of the result with backing the champion, over every pair of a bet and a winner."""
    bet, winner = np.indices((players, players)).reshape(2, -1)
    weights = np.where(winner == 0, float(w), float(1 - w) / (players - 1))
    covariance = np.cov(bet == 0, bet == winner, aweights=weights)
    return covariance[0, 1] ** 2 / covariance.diagonal().prod()


@pytest.mark.parametrize("name", automatic_kinds("17"))
def test_keys_agree_with_an_independent_solver(name):
    assert_keys_agree(name, globals()[name])
