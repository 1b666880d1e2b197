"""Rewards earned along a chain: their mean and variance in the long run, over n steps, or until an event."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from ..inputs import InputError, brief, warn
from . import moments
from .arguments import ChainStart, StateSet, as_fractions, number, select, step_count
from .linear import zeros
from .moments import Figure, Steps
from .passage import stopped_at, sure_to_reach
from .structure import reachable

# A difference that is this small, relative to its terms, may be wrong in its ninth digit, or in its sixth.
_INEXACT, _UNRELIABLE = 1e-4, 1e-9
# Beyond so many states, or matrix entries times steps, fractions would take too long.
_MOST_STATES_REDONE, _MOST_ENTRIES_REDONE = 150, 200_000

Question = Callable[[Steps, np.ndarray], dict[str, Figure]]


class Rewards:
    """A chain whose steps earn rewards. Get one from `Chain.rewards` or `mc.rewards`.

    Each method gives the mean and the variance of a total. A variance is a difference of two sums, and so is a mean of
    gains and losses. When the sums nearly cancel, floats lose the result, so for a small chain the work is done again
    in fractions. A variance that stays unreliable comes with a warning.

    Example:
        >>> import monopoly_core as mc
        >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"], exact=True)
        >>> rainy_days = weather.rewards({"rain": 1})
        >>> print(rainy_days.over(2)["mean"])  # 1/4 + 5/16
        9/16
    """

    def __init__(
        self, chain: Any, first: np.ndarray, second: np.ndarray, remake: Callable[[bool, float], Steps] | None = None
    ) -> None:
        """`first` and `second` are as in Steps, and `chain` is the Chain that they belong to.

        `remake(exact, less)` builds the Steps again, in fractions or floats, with `less` taken off every reward.
        """
        self._chain, self._remake = chain, remake
        self._steps = Steps(chain.matrix.to_numpy(), first, second)

    def long_run(self, start: ChainStart | None = None) -> pd.Series:
        """The mean and the variance of the reward per step, in the long run.

        Args:
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A Series. Over n steps, the total has about n × `mean` as its mean and n × `variance` as its variance.
            `variance` is infinite if the chain can end up in classes with different means. `step_variance` is the
            variance of a single step's reward, which ignores the dependence between steps.

        Example:
            >>> import monopoly_core as mc
            >>> heads = mc.Chain([[0.5, 0.5], [0.5, 0.5]], ["tail", "head"], exact=True).rewards({"head": 1})
            >>> print(*heads.long_run())
            1/2 1/4 1/4
        """
        return self._answer(moments.long_run, self._start(start), steps=1)

    def over(self, steps: int, start: ChainStart | None = None) -> pd.Series:
        """The mean and the variance of the total reward over the first `steps` steps.

        Args:
            steps: The number of steps.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A Series with `mean` and `variance`.

        Example:
            >>> import monopoly_core as mc
            >>> heads = mc.Chain([[0.5, 0.5], [0.5, 0.5]], ["tail", "head"], exact=True).rewards({"head": 1})
            >>> print(*heads.over(100))
            50 25
        """
        steps = step_count(steps, self._chain.exact, most=10**6)
        may_redo = steps <= 300 and steps * len(self._chain) ** 2 <= _MOST_ENTRIES_REDONE
        return self._answer(partial(moments.over, count=steps), self._start(start), steps, may_redo)

    def until(self, states: StateSet, start: ChainStart | None = None) -> pd.Series:
        """The mean and the variance of the total reward until the chain is first in one of these states.

        Args:
            states: A state, a list of states, or a function that says which states count.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A Series with `mean` and `variance`. The step that gets there is included, and a chain that starts there
            earns nothing. States that may never be reached are refused.

        Example:
            >>> import monopoly_core as mc
            >>> heads = mc.Chain([[0.5, 0.5], [0.5, 0.5]], ["tail", "head"], exact=True).rewards({"head": 1})
            >>> print(*heads.until("tail", start="head"))  # the further heads before a tail
            1 2
        """
        target, chances, matrix = select(self._chain.states, states), self._start(start), self._steps.matrix
        waiting = reachable(stopped_at(matrix, target), chances != 0) & ~target
        if not sure_to_reach(matrix, target)[waiting].all():
            raise InputError("the chain may never reach these states, so the total may not end. Use over(steps).")
        return self._answer(partial(moments.until, waiting=waiting), chances)

    def _start(self, start: ChainStart | None) -> np.ndarray:
        return self._chain.distribution(0, start).to_numpy()

    def _answer(
        self, question: Question, start: np.ndarray, steps: int | None = None, may_redo: bool = True
    ) -> pd.Series:
        """Answer a question, and repair what rounding has spoiled. `steps` is how many it covers, if that is fixed."""
        figures = question(self._steps, start)
        if self._chain.exact:
            return _series(figures)
        if steps and self._remake and _doubtful(figures):
            # Taking the same amount off every step leaves the variance as it is, with less to cancel.
            usual = float(f"{figures['mean'].value / steps:.12g}")
            for name, centred in question(self._remake(False, usual), start).items():
                if name != "mean" and centred.size < figures[name].size:
                    figures[name] = centred
        if _doubtful(figures) and may_redo and self._remake and len(self._chain) <= _MOST_STATES_REDONE:
            return _series(question(self._remake(True, 0), as_fractions(start))).astype(float)
        for name, (value, size) in figures.items():
            if name != "mean" and value < _UNRELIABLE * size:
                noise = 10.0 ** math.ceil(math.log10(size) - 15)
                figures[name] = Figure(0.0 if abs(value) < noise else value, size)
                warn(f"rounding leaves this {name} uncertain by about {noise:.0e}. For its digits, use exact=True.")
        return _series(figures)


def _doubtful(figures: dict[str, Figure]) -> bool:
    return any(abs(value) < _INEXACT * size for value, size in figures.values())


def _series(figures: dict[str, Figure]) -> pd.Series:
    return pd.Series({name: figure.value for name, figure in figures.items()}, name="reward")


def reward_matrix(reward: Any, matrix: np.ndarray, states: pd.Index, exact: bool) -> np.ndarray:
    """The reward for each step, from {state: reward on arrival} or from a function of (from, to)."""
    values = zeros(matrix.shape, exact)
    if callable(reward):
        labels = list(states)
        for source, target in zip(*np.nonzero(matrix), strict=True):
            values[source, target] = number(reward(labels[source], labels[target]), exact)
    elif isinstance(reward, Mapping | pd.Series):
        for state, value in reward.items():
            values[:, select(states, state)] += number(value, exact)
    else:
        raise InputError(f"expected {{state: reward}} or a function of (from, to), not {brief(reward)}.")
    return values
