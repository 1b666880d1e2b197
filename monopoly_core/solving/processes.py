"""Markov decision processes, and policy iteration. Nothing here is about Monopoly."""

from typing import NamedTuple

import numpy as np
import scipy

_NOISE = 1e-13  # an improvement below this share of the largest value is only rounding


class Process(NamedTuple):
    """A decision process, with a row for each action: the `state` that allows it, and its mean `reward`.

    The rows are in order of their states. `onward` is a sparse matrix of the chances that each action leads to each
    state, with any discount multiplied in.
    """

    state: np.ndarray
    reward: np.ndarray
    onward: "scipy.sparse.csr_array"


class Solved(NamedTuple):
    """Each state's best action and its value, each action's value, and the number of policies that were tried."""

    policy: np.ndarray
    values: np.ndarray
    action_values: np.ndarray
    iterations: int


def policy_iteration(process: Process) -> Solved:
    """The best policy. Start with each state's first action, value the policy exactly, improve it, and repeat."""
    size = process.onward.shape[1]
    policy = firsts = np.searchsorted(process.state, np.arange(size))
    seen = set[bytes]()
    while True:
        seen.add(policy.tobytes())
        system = scipy.sparse.eye_array(size) - process.onward[policy]
        values = scipy.sparse.linalg.spsolve(system.tocsc(), process.reward[policy])
        action_values = process.reward + process.onward @ values
        best = np.maximum.reduceat(action_values, firsts)
        is_best = action_values >= best[process.state] - _NOISE * np.abs(values).max()
        first_best = np.minimum.reduceat(np.where(is_best, np.arange(len(is_best)), len(is_best)), firsts)
        improved = np.where(is_best[policy], policy, first_best)
        if improved.tobytes() in seen:
            return Solved(policy, values, action_values, len(seen))
        policy = improved
