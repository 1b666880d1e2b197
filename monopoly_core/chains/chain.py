"""A finite Markov chain with labelled states. The class reads arguments and labels results; its neighbours compute."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..inputs import InputError, Keyed, Number, flag
from . import absorbing, building, linear, mixing, passage, reversal, sampling, structure
from .arguments import ChainStart, StateSet, as_fractions, distribution, fractions_of, number, select, step_count
from .moments import Steps
from .rewards import Rewards, reward_matrix

MOST_CELLS = 50_000_000

Matrix: TypeAlias = ArrayLike | Sequence[Sequence[Number]] | pd.DataFrame
# From a state to {next state: chance}, or to such pairs.
StepFunction = Callable[[Any], Keyed[Number] | Iterable[tuple[Hashable, Number]]]


class Chain:
    """A finite Markov chain whose states have labels.

    If the labels are tuples, a first part stands for all that begin with it. So in a game's chain, "Boardwalk" means
    that square with any count of doubles. As a start, it means the first such state.

    Args:
        matrix: The square transition matrix, as an array, a list of rows or a DataFrame. Entry (i, j) is the chance of
            a step from state i to state j, so each row adds up to 1.
        states: A label for each row. By default, the DataFrame's own labels, or 0, 1, 2, ...
        start: A state, {state: chance}, or a chance for each state in order. By default, the first state.
        exact: Whether chances, times and rewards are Fractions instead of floats. A float such as 0.1 is then read as
            the decimal that it prints as.
        normalise: Whether to scale rows that miss 1 by up to 0.1, as rounded ones do, instead of refusing them.

    Attributes:
        states: The labels of the states, as a pandas Index.
        exact: Whether the chain works in Fractions.

    Example:
        >>> import monopoly_core as mc
        >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"], exact=True)
        >>> print(weather.long_run()["sun"])
        2/3
    """

    def __init__(
        self,
        matrix: Matrix,
        states: Iterable[Hashable] | None = None,
        *,
        start: ChainStart | None = None,
        exact: bool = False,
        normalise: bool = False,
    ) -> None:
        self.exact = exact
        self._matrix, self.states = building.labelled_matrix(matrix, states, exact, flag(normalise))
        if start is None:
            self._start = linear.zeros(len(self), exact)
            self._start[0] += 1
        else:
            self._start = distribution(self.states, start, exact)

    @classmethod
    def from_function(
        cls,
        step: StepFunction,
        start: Hashable | Mapping[Any, Number],
        *,
        states: Iterable[Hashable] = (),
        exact: bool = False,
    ) -> "Chain":
        """The chain of every state that a transition function can reach from the start.

        Args:
            step: A function from a state to {next state: chance}, or to a list of such pairs.
            start: A state, or {state: chance}.
            states: States to list first, in this order. With none, numbers are sorted, and other labels come in the
                order in which they are met.
            exact: Whether the chain works in Fractions instead of floats.

        Returns:
            A Chain that begins at `start`.

        Example:
            >>> import monopoly_core as mc
            >>> def bet(coins):  # on a fair toss, until 0 or 3 coins are left
            ...     return {coins - 1: 0.5, coins + 1: 0.5} if 0 < coins < 3 else {coins: 1}
            >>> purse = mc.Chain.from_function(bet, start=1, exact=True)
            >>> list(purse.states)
            [0, 1, 2, 3]
        """
        starts = start if isinstance(start, Mapping) else {start: 1}
        listed = list(states)
        matrix, found = building.explore(step, [*listed, *starts], exact)
        if not listed and all(isinstance(state, Real) for state in found):
            order = sorted(range(len(found)), key=lambda position: found[position])
            matrix = matrix[np.ix_(order, order)]
            found = sorted(found)
        return cls(matrix, found, start=starts, exact=exact)

    def __len__(self) -> int:
        return len(self.states)

    def __repr__(self) -> str:
        return f"<Chain of {len(self):,} states{', exact' if self.exact else ''}>"

    @property
    def matrix(self) -> pd.DataFrame:
        """A copy of the transition matrix, with a row for each state that is left and a column for each reached."""
        return pd.DataFrame(self._matrix, self.states, self.states, copy=True)

    def distribution(self, steps: int, start: ChainStart | None = None) -> pd.Series:
        """The chance of being in each state after exactly `steps` steps.

        Args:
            steps: The number of steps.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A Series of chances, indexed by state.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"])
            >>> weather.distribution(1, start="rain").to_dict()
            {'sun': 0.5, 'rain': 0.5}
        """
        steps = step_count(steps, self.exact)
        vector = self._vector(start)
        power = self._matrix
        # Squaring the matrix halves the steps that are left, and costs about as much as one step for each state.
        while not self.exact and steps > 2 * len(self):
            if steps % 2:
                vector = vector @ power
            power = linear.square_stochastic(power)
            steps //= 2
        return self._series(linear.iterate(vector, power, steps, last_only=True)[-1])

    def history(self, steps: int, start: ChainStart | None = None) -> pd.DataFrame:
        """The chance of being in each state after 0, 1, ..., `steps` steps.

        Args:
            steps: The last step to list.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A DataFrame of chances, with a row for each step and a column for each state.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"])
            >>> weather.history(2)["sun"].tolist()
            [1.0, 0.75, 0.6875]
        """
        rows = linear.iterate(self._vector(start), self._matrix, self._listed_steps(steps))
        return pd.DataFrame(rows, pd.RangeIndex(len(rows), name="step"), self.states)

    def sample(self, steps: int, seed: int | None = None, start: ChainStart | None = None) -> pd.Series:
        """One random path of the chain.

        Args:
            steps: The number of steps.
            seed: A whole number that makes the path repeatable. By default, each call gives a new path.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A Series of states, indexed by step from 0 to `steps`.

        Example:
            >>> import monopoly_core as mc
            >>> cycle = mc.Chain([[0, 1, 0], [0, 0, 1], [1, 0, 0]], ["a", "b", "c"])
            >>> cycle.sample(3, seed=1).tolist()
            ['a', 'b', 'c', 'a']
        """
        return sampling.path(self._matrix, self.states, self._vector(start), steps, seed)

    def long_run(self, start: ChainStart | None = None) -> pd.Series:
        """The expected share of time spent in each state. It exists for periodic and reducible chains too.

        Args:
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A Series of shares that add up to 1, indexed by state.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"], exact=True)
            >>> print(*weather.long_run())
            2/3 1/3
        """
        return self._series(structure.long_run(self._matrix, self._vector(start)))

    def stationary(self) -> pd.DataFrame:
        """One stationary distribution for each closed class. Every other is a mixture of these.

        Returns:
            A DataFrame of chances, with a row for each closed class and a column for each state.

        Example:
            >>> import monopoly_core as mc
            >>> chain = mc.Chain([[1, 0, 0], [0, 0, 1], [0, 1, 0]])
            >>> chain.stationary().to_numpy().tolist()
            [[1.0, 0.0, 0.0], [0.0, 0.5, 0.5]]
        """
        rows = [structure.stationary(self._matrix, states) for states in structure.closed_classes(self._matrix)]
        return pd.DataFrame(rows, columns=self.states)

    def classes(self) -> pd.DataFrame:
        """The communicating classes: the largest sets of states that all lead to one another.

        Returns:
            A DataFrame with a row for each class. `states` lists its states, `closed` says that no step leaves it, and
            `period` is its period, or 0 if the chain cannot return to it.

        Example:
            >>> import monopoly_core as mc
            >>> mc.Chain([[0.5, 0.5, 0], [0, 0, 1], [0, 1, 0]]).classes()
               states  closed  period
            0    (0,)   False       1
            1  (1, 2)    True       2
        """
        rows = [
            (tuple(self.states[states]), closed, structure.period(self._matrix, states))
            for states, closed in structure.communicating_classes(self._matrix)
        ]
        return pd.DataFrame(rows, columns=["states", "closed", "period"])

    def period(self, start: ChainStart | None = None) -> int:
        """The period of the closed class in which the chain ends up: the greatest common divisor of its loops.

        Args:
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A number of steps, which is 1 for an aperiodic chain. If the chain can end up in several classes, it is the
            least common multiple of their periods.

        Example:
            >>> import monopoly_core as mc
            >>> cycle = mc.Chain([[0, 1, 0], [0, 0, 1], [1, 0, 0]], ["a", "b", "c"])
            >>> cycle.period()
            3
        """
        ends = structure.destinations(self._matrix, self._vector(start))
        return math.lcm(*(structure.period(self._matrix, states) for states, _ in ends))

    def eigenvalues(self) -> np.ndarray:
        """The eigenvalues of the transition matrix.

        Returns:
            An array of complex floats, even for an exact chain, with the largest modulus first.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"])
            >>> weather.eigenvalues().real.round(6).tolist()
            [1.0, 0.25]
        """
        values = np.linalg.eigvals(self._matrix.astype(float)).astype(complex)
        # The last key leads. Rounding lets values that differ only by noise tie, so every machine gives one order.
        order = np.lexsort((-values.imag, -values.real.round(9), -abs(values).round(9)))
        return values[order]

    def distance(self, steps: int, start: ChainStart | None = None) -> pd.Series:
        """The total variation distance from the long run, after 0, 1, ..., `steps` steps.

        Args:
            steps: The last step to list.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A Series indexed by step. Each value is half the sum, over the states, of the absolute difference between
            `distribution` and `long_run`.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"], exact=True)
            >>> print(*weather.distance(2))
            1/3 1/12 1/48
        """
        rows = self.history(steps, start).to_numpy()
        limit = self.long_run(start).to_numpy()
        return _by_step(mixing.distance(rows, limit), "distance")

    def mixing_time(
        self, tolerance: float = 0.25, start: ChainStart | None = None, *, worst_start: bool = False
    ) -> int | float:
        """The first step at which the `distance` from the long run is at most the tolerance.

        Args:
            tolerance: A total variation distance, from 1e-10 to below 1.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.
            worst_start: Whether to take the longest time from any one state, and ignore `start`.

        Returns:
            A number of steps, or `math.inf` if a periodic chain never comes so close.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"])
            >>> weather.mixing_time(0.05)  # the distances are 1/3, 1/12, 1/48, ...
            2
        """
        tolerance = number(tolerance, exact=False)
        if not 1e-10 <= tolerance < 1:
            raise InputError(f"the tolerance is a share of probability, from 1e-10 to below 1, not {tolerance}.")
        rows = np.eye(len(self)) if worst_start else self._vector(start).astype(float)
        return mixing.mixing_time(self._matrix.astype(float), rows, tolerance)

    def hitting_time(self, states: StateSet, start: ChainStart | None = None) -> Number:
        """The mean number of steps until the chain is first in one of these states.

        Args:
            states: A state, a list of states, or a function that says which states count.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            The mean, which is 0 if the chain starts there, and `math.inf` if it may never get there.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"], exact=True)
            >>> print(weather.hitting_time("rain"))  # each day has a chance of 1/4
            4
        """
        return passage.mean_time(self._matrix, select(self.states, states), self._vector(start))

    def hitting_times(self, states: StateSet) -> pd.Series:
        """The mean number of steps until the chain is first in one of these states, from every start.

        Args:
            states: A state, a list of states, or a function that says which states count.

        Returns:
            A Series of the values of `hitting_time`, indexed by the starting state.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"], exact=True)
            >>> print(*weather.hitting_times("rain"))
            4 0
        """
        return self._series(passage.mean_times(self._matrix, select(self.states, states)), "steps")

    def hitting_distribution(self, states: StateSet, steps: int, start: ChainStart | None = None) -> pd.Series:
        """The chance that the chain is first in one of these states at step 0, 1, ..., `steps`.

        Args:
            states: A state, a list of states, or a function that says which states count.
            steps: The last step to list.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A Series of chances, indexed by step. What it lacks of 1 is the chance of arriving later, or never.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"])
            >>> weather.hitting_distribution("rain", 2).tolist()
            [0.0, 0.25, 0.1875]
        """
        target = select(self.states, states)
        vector = self._vector(start)
        return _by_step(passage.time_distribution(self._matrix, target, vector, self._listed_steps(steps)))

    def return_time(self, states: StateSet) -> Number:
        """The mean number of steps from one visit to these states to the next.

        The first visit is a typical one: the states are weighted by their long-run shares. If they have none, it is a
        visit to the first of them.

        Args:
            states: A state, a list of states, or a function that says which states count.

        Returns:
            The mean, or `math.inf` if the chain may never come back.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"], exact=True)
            >>> print(weather.return_time("rain"))  # it rains on 1/3 of the days
            3
        """
        target = select(self.states, states)
        return 1 + passage.mean_time(self._matrix, target, self._step_out_of(target))

    def return_distribution(self, states: StateSet, steps: int) -> pd.Series:
        """The chance that the next visit to these states comes 0, 1, ..., `steps` steps after a typical one.

        Args:
            states: A state, a list of states, or a function that says which states count.
            steps: The last step to list.

        Returns:
            A Series of chances, indexed by step. The chance at step 0 is 0.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"])
            >>> weather.return_distribution("rain", 2).tolist()
            [0.0, 0.5, 0.125]
        """
        target = select(self.states, states)
        steps = self._listed_steps(steps)
        later = passage.time_distribution(self._matrix, target, self._step_out_of(target), steps)
        # The step out of the target counts too, so every chance moves one step later.
        return _by_step(np.concatenate([linear.zeros(1, self.exact), later[:-1]]))

    def hit_before(self, states: StateSet, others: StateSet, start: ChainStart | None = None) -> Number:
        """The chance that the chain reaches one of `states` before it reaches any of `others`.

        Args:
            states: A state, a list of states, or a function that says which states count.
            others: The states to avoid, given in the same way. No state may be in both sets.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            The chance. The start counts as reached.

        Example:
            >>> import monopoly_core as mc
            >>> def bet(coins):  # on a fair toss, until 0 or 3 coins are left
            ...     return {coins - 1: 0.5, coins + 1: 0.5} if 0 < coins < 3 else {coins: 1}
            >>> purse = mc.Chain.from_function(bet, start=1, exact=True)
            >>> print(purse.hit_before(3, 0))
            1/3
        """
        wanted = select(self.states, states)
        avoided = select(self.states, others)
        if (wanted & avoided).any():
            raise InputError(f"state {self.states[(wanted & avoided).argmax()]} is in both sets. Keep it in one.")
        entry = structure.first_entry(self._matrix, self._vector(start), wanted | avoided)
        chance = sum(entry[wanted].tolist())
        return chance if self.exact else min(chance, 1.0)

    def fundamental(self) -> pd.DataFrame:
        """The fundamental matrix (I − Q)⁻¹, where Q holds the chances of steps among the transient states.

        Returns:
            A DataFrame over the transient states. Entry (i, j) is the mean number of visits to j by a chain that starts
            in i. The start counts as a visit.

        Example:
            >>> import monopoly_core as mc
            >>> def bet(coins):  # on a fair toss, until 0 or 3 coins are left
            ...     return {coins - 1: 0.5, coins + 1: 0.5} if 0 < coins < 3 else {coins: 1}
            >>> purse = mc.Chain.from_function(bet, start=1, exact=True)
            >>> print(*purse.fundamental().loc[1])
            4/3 2/3
        """
        return absorbing.fundamental(self._matrix, self.states)

    def absorption(self) -> pd.DataFrame:
        """The chance of ending up in each closed class, from each transient state.

        Returns:
            A DataFrame with a row for each transient state and a column for each closed class. A column is named by the
            class's one state, or by a tuple of its states.

        Example:
            >>> import monopoly_core as mc
            >>> def bet(coins):  # on a fair toss, until 0 or 3 coins are left
            ...     return {coins - 1: 0.5, coins + 1: 0.5} if 0 < coins < 3 else {coins: 1}
            >>> purse = mc.Chain.from_function(bet, start=1, exact=True)
            >>> print(*purse.absorption().loc[1])
            2/3 1/3
        """
        return absorbing.absorption(self._matrix, self.states)

    def is_reversible(self) -> bool:
        """Whether the chain satisfies detailed balance: in the long run, each step is as common as its opposite.

        Returns:
            True or False. A chain with a transient state gives False.

        Example:
            >>> import monopoly_core as mc
            >>> cycle = mc.Chain([[0, 1, 0], [0, 0, 1], [1, 0, 0]], ["a", "b", "c"])
            >>> cycle.is_reversible()
            False
        """
        return reversal.is_reversible(self._matrix)

    def reversed(self) -> "Chain":
        """The chain run backwards in time. A chain with a transient state is refused.

        Returns:
            A Chain with the same states and start. Its chance of a step from i to j is π[j] P[j, i] / π[i], where P is
            this chain's matrix and π is stationary.

        Example:
            >>> import monopoly_core as mc
            >>> cycle = mc.Chain([[0, 1, 0], [0, 0, 1], [1, 0, 0]], ["a", "b", "c"])
            >>> cycle.reversed().sample(3).tolist()
            ['a', 'c', 'b', 'a']
        """
        matrix = reversal.reversed_matrix(self._matrix, self.states)
        return Chain(matrix, self.states, start=self._series(self._start), exact=self.exact, normalise=True)

    def rewards(self, reward: Keyed[Number] | Callable[[Any, Any], Number]) -> Rewards:
        """Attach a reward to each step of the chain, in order to ask for the mean and variance of their total.

        Args:
            reward: {state: reward for arriving there}, or a function of the two states (from, to).

        Returns:
            A Rewards, with the methods `long_run`, `over` and `until`.

        Example:
            >>> import monopoly_core as mc
            >>> weather = mc.Chain([[0.75, 0.25], [0.5, 0.5]], ["sun", "rain"], exact=True)
            >>> print(weather.rewards({"rain": 6}).long_run()["mean"])  # 6 on 1/3 of the days
            2
        """
        values = reward_matrix(reward, self._matrix, self.states, self.exact)

        def steps(exact: bool, less: float) -> Steps:
            if exact and not self.exact:
                return Steps.of(as_fractions(self._matrix), fractions_of(values))
            return Steps.of(self._matrix, values - less)

        _, first, second = steps(self.exact, 0)
        return Rewards(self, first, second, steps)

    def watched_on(self, states: StateSet, start: ChainStart | None = None) -> "Chain":
        """The chain as it is seen only at the times when it is in these states, which every state must lead to.

        Args:
            states: A state, a list of states, or a function that says which states count.
            start: A state, {state: chance}, or a chance for each state in order. By default, the chain's own start.

        Returns:
            A Chain on these states alone. It begins where this chain, from `start`, first reaches them.

        Example:
            >>> import monopoly_core as mc
            >>> cycle = mc.Chain([[0, 1, 0], [0, 0, 1], [1, 0, 0]], ["a", "b", "c"])
            >>> cycle.watched_on(["a", "c"]).sample(3).tolist()
            ['a', 'c', 'a', 'c']
        """
        kept = select(self.states, states)
        if not structure.reachable(self._matrix.T, kept).all():
            raise InputError("from some states the chain never reaches the watched ones. Watch more states.")
        entry = structure.first_entry(self._matrix, self._vector(start), kept)
        matrix = structure.watched_on(self._matrix, kept)
        return Chain(matrix, self.states[kept], start=self._series(entry)[kept], exact=self.exact)

    def _step_out_of(self, target: np.ndarray) -> np.ndarray:
        """The distribution one step after a visit to the target.

        The target's states are weighted by their long-run shares. If they have none, the visit is to the first of them.
        """
        visit = structure.long_run(self._matrix, self._start) * target
        if not visit.any():
            visit[target.argmax()] += 1
        return linear.product(visit / visit.sum(), self._matrix)

    def _vector(self, start: ChainStart | None) -> np.ndarray:
        return self._start if start is None else distribution(self.states, start, self.exact)

    def _series(self, values: np.ndarray, name: str = "probability") -> pd.Series:
        return pd.Series(values, self.states, name=name)

    def _listed_steps(self, steps: object) -> int:
        return step_count(steps, self.exact, min(10**6, MOST_CELLS // len(self)))


def _by_step(values: np.ndarray, name: str = "probability") -> pd.Series:
    return pd.Series(values, pd.RangeIndex(len(values), name="step"), name=name)
