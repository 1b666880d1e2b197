"""Backward induction over a whole game of two players, from its last turn to its first.

Each turn has a table of the mover's chance of winning just after a roll. It is indexed by the economy (see
economies.py), the state of the mover's token and that of the other token. If the roll was the turn's last, the chance
allows for any building that follows.

Three rules fill the tables. Before a roll, the chance is the mean over the roll's results. At a choice, it is the
maximum over the options. At the end of a turn, it is 1 minus the other player's chance at the start of the next.
"""

from collections.abc import Iterator
from functools import reduce
from math import gcd
from typing import NamedTuple

import numpy as np

from ..model.estate import Estate
from ..model.position import Position, Seat
from .economies import LOST, WON, Economies, Ownerships
from .rolls import Rolls
from .scope import MOST_STATES, too_large

_AT_ONCE = 10_000  # pairs of an economy and a result to handle together, few enough to stay in the processor's cache
_BYTES_AN_ECONOMY = 200
_USUAL_RESULTS = 6  # for each state of a token


class State(NamedTuple):
    """An entry of the tables. `turn` counts from the position that was solved.

    `token` is the state of the mover's token, and `other` is the other token's position in `Rolls.resting`.
    """

    turn: int
    economy: int
    token: int
    other: int


def money_unit(estate: Estate, start: Position) -> int:
    """The largest amount that divides every sum of money in the game."""
    game, payments = estate.game, [card.payment for deck in estate.game.decks for card in deck.cards]
    amounts = [game.bank.salary, game.bank.jail_fine * (game.jail is not None), *(seat.cash for seat in start.seats)]
    amounts += [each for deed in estate.deeds.values() for each in (deed.price, deed.house_cost or 0, *deed.rent)]
    amounts += [each for square in game.squares for each in (square.tax, square.cash)]
    amounts += [each for payment in payments for each in (payment.cash, payment.from_each_player, *payment.repairs)]
    return reduce(gcd, amounts) or 1


class Tables:
    """The chance of winning in every state that can follow the position `start`. Creating it solves the game."""

    def __init__(self, estate: Estate, start: Position) -> None:
        self.game, self.start, self.unit = estate.game, start, money_unit(estate, start)
        self.ownerships, self.rolls = Ownerships(estate, self.unit), Rolls(estate.game)
        self._first_turn = 2 * start.round + start.to_move
        self.turns = 2 * self.game.rules.end_after_rounds + 2 - self._first_turn
        seats = [start.seats[start.to_move], start.seats[1 - start.to_move]]
        self._gains = [self.rolls.richer_by(self._token(seat), self.turns // 2 + 1) / self.unit for seat in seats]
        self._wealth = self._wealth_of(self._ownership(*seats), *(seat.cash // self.unit for seat in seats))
        richest = [self._richest(turn, done).max() for turn in range(self.turns) for done in (0, 1)]
        wealths = np.maximum.accumulate(richest)[1::2].astype(int).tolist()
        self._sizes = [self.ownerships.economies(wealth) for wealth in wealths]
        self.states = self._checked_size()
        self.economies = Economies(self.ownerships, wealths[-1])
        self._passed, self._bought = map(np.array, zip(*map(self.economies.after, self.rolls.results), strict=True))
        self._targets = np.array([result.target for result in self.rolls.results])
        self._building = self._building_steps()
        self._tables: list[np.ndarray] = [np.empty(0)] * self.turns
        for turn in reversed(range(self.turns)):
            self._solve_turn(turn)

    def _checked_size(self) -> int:
        tokens, results = len(self.rolls.states.place), len(self.rolls.results)
        pairs, largest = tokens * len(self.rolls.resting), self._sizes[-1]
        states = sum(self._sizes) * pairs
        # Working space takes memory too, and a roll with many results takes time.
        burden = states + largest * (pairs + 2 * results + _BYTES_AN_ECONOMY // 4)
        burden = max(burden, states * results // (_USUAL_RESULTS * tokens))
        if burden > MOST_STATES:
            raise too_large(f"it needs the room or the time of {burden:,} states, and the limit is {MOST_STATES:,}")
        return states

    def _richest(self, turn: int, rolled: int) -> np.ndarray:
        """The greatest possible wealth in a turn, before or after its roll, for each pair of the tokens' states."""
        mover, other = self._gains[turn % 2][turn // 2 + rolled], self._gains[1 - turn % 2][(turn + 1) // 2]
        return self._wealth + mover[:, None] + other[self.rolls.resting]

    def _wealth_of(self, owned: int, mine: int, theirs: int) -> int:
        return int(self.ownerships.costs[owned].sum()) + mine + theirs

    def _token(self, seat: Seat, doubles: int = 0) -> int:
        return self.rolls.number_of[seat.place, doubles, seat.failed_tries]

    def _ownership(self, mover: Seat, other: Seat) -> int:
        codes = {square: 1 + built for square, built in mover.built.items()}
        codes |= {square: -1 - built for square, built in other.built.items()}
        return self.ownerships.number_of[tuple(codes.get(square, 0) for square in self.ownerships.squares)]

    def state_of(self, position: Position, doubles: int = 0) -> State | None:
        """A position's entry in the tables, or None if it cannot follow their start, so that they may not cover it."""
        mover, other = position.seats[position.to_move], position.seats[1 - position.to_move]
        turn, owned = 2 * position.round + position.to_move - self._first_turn, self._ownership(mover, other)
        (mine, odd), (theirs, also_odd) = divmod(mover.cash, self.unit), divmod(other.cash, self.unit)
        tokens = self._token(mover, doubles), int(self.rolls.resting.searchsorted(self._token(other)))
        if odd or also_odd or turn < 0:
            return None
        if self._wealth_of(owned, mine, theirs) > self._richest(turn, position.stage != "roll")[tokens]:
            return None
        return State(turn, int(self.economies.find(owned, mine, theirs)), *tokens)

    def after_rolling(self, state: State) -> float:
        return float(self._tables[state.turn][state[1:]])

    def before_rolling(self, state: State) -> dict[str, float]:
        """The mover's chance of winning with each action that is open to it: "roll", or "pay" and "stay"."""
        table, passed, bought = self._tables[state.turn], self._passed[:, state.economy], self._bought[:, state.economy]
        results = np.maximum(
            *(table[each.clip(max=len(table) - 1), self._targets, state.other] for each in (passed, bought))
        )
        actions = enumerate(self.rolls.actions)
        return {
            name: float(self.rolls.chances[row] @ results) for row, (token, name) in actions if token == state.token
        }

    def after_building(self, state: State) -> float:
        if state.turn + 1 == self.turns:
            return float(self._leads()[state.economy])
        tokens = int(self.rolls.resting[state.other]), int(self.rolls.resting.searchsorted(state.token))
        return 1 - max(
            self.before_rolling(State(state.turn + 1, self.economies.flipped[state.economy], *tokens)).values()
        )

    def _leads(self) -> np.ndarray:
        return self.economies.leads(self.game.rules.richest_by == "cash")

    def _building_steps(self) -> list[tuple[np.ndarray, np.ndarray]]:
        """Every way to add one building, as arrays of the economies before and after.

        The most built economies come first, so each step leads to economies whose own best building is already known.
        """
        economies, steps = self.economies, []
        buildings = self.ownerships.built.sum(axis=1)[economies.owned]
        for level in reversed(range(buildings.max())):
            for column, improved in enumerate(economies.improved):
                rows = np.flatnonzero((buildings == level) & (improved != LOST) & ~economies.is_for_sale(column))
                steps.append((rows, improved[rows]))
        return steps

    def _solve_turn(self, turn: int) -> None:
        size, states, resting = self._sizes[turn], self.rolls.states, self.rolls.resting
        table = self._tables[turn] = np.zeros((size, len(states.place), len(resting)), np.float32)
        if turn + 1 == self.turns:
            table[:, resting] = self._leads()[:size, None, None]
        else:
            for rows, theirs in self._rolled(turn + 1, 0, size):
                table[self.economies.flipped[rows][:, None], resting] = 1 - theirs.transpose(1, 2, 0)
        table[LOST], table[WON] = 0, 1
        for before, after in self._building:
            within = before.searchsorted(size)
            table[before[:within]] = np.maximum(table[before[:within]], table[after[:within]])
        for doubles in range(states.doubles.max(), 0, -1):
            for rows, mine in self._rolled(turn, doubles, size):
                table[rows, states.doubles == doubles] = mine.transpose(1, 0, 2)

    def _rolled(self, turn: int, doubles: int, size: int) -> Iterator[tuple[slice, np.ndarray]]:
        """The chance before a roll, for the first `size` economies, a slice of them at a time.

        Each array is indexed by the mover's token, among those with so many `doubles`, the economy and the other token.
        """
        tokens = np.array([token for token, _ in self.rolls.actions])
        actions = np.flatnonzero(self.rolls.states.doubles[tokens] == doubles)
        used = np.flatnonzero(self.rolls.chances[actions].any(axis=0))
        chances, seconds = self.rolls.chances[np.ix_(actions, used)], np.flatnonzero(np.diff(tokens[actions]) == 0) + 1
        buying = [row for row, result in enumerate(used) if self.rolls.results[result].deed is not None]
        table, targets = self._tables[turn], self._targets[used, None]
        flat, stretch = table.reshape(-1, table.shape[2]), max(1, _AT_ONCE // len(used))
        for first in range(0, size, stretch):
            rows = slice(first, min(first + stretch, size))
            results = flat.take(self._passed[used, rows] * table.shape[1] + targets, axis=0, mode="clip")
            bought = flat.take(self._bought[used[buying], rows] * table.shape[1] + targets[buying], axis=0, mode="clip")
            results[buying] = np.maximum(results[buying], bought)
            means = np.tensordot(chances, results, 1)
            means[seconds - 1] = np.maximum(means[seconds - 1], means[seconds])  # the better of paying and staying
            yield rows, np.delete(means, seconds, axis=0)
