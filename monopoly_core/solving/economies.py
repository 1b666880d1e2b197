"""Every way that the deeds, the buildings and the cash can be shared between two players.

The *mover* is the player whose turn it is, and everything is seen from its side.
An *ownership* gives each deed a code: 0 if the bank has it, 1 plus its buildings if the mover has it, and minus that
if the other player has it. An *economy* is an ownership together with both players' cash. Its *wealth* is all that
cash, plus the deeds and buildings at cost.

Only payments to and from the bank change the wealth, so it grows slowly. Economies are therefore numbered from the
poorest up, and the early rounds need only the first of them.
"""

from collections.abc import Iterator
from itertools import product

import numpy as np

from ..model.estate import Estate
from ..model.holdings import Holding
from ..model.prices import HOTEL
from .rolls import Result
from .scope import too_large

LOST, WON = 0, 1  # two extra economies, numbered before the real ones: the mover has lost, or has won
_MOST_OWNERSHIPS = 60_000


class Ownerships:
    """Every ownership that the rules allow, numbered. Money is counted in multiples of `unit`.

    `codes`, `built` and `costs` have a row for each ownership, and a column for each deed in `squares`.
    """

    def __init__(self, estate: Estate, unit: int) -> None:
        self.estate, self.unit = estate, unit
        self.squares = [square for squares in estate.sets.values() for square in squares]
        rows: list[tuple[int, ...]] = [()]
        for squares in estate.sets.values():
            ways = list(filter(self._is_in_stock, self._ways(squares)))
            if len(rows) * len(ways) > 10 * _MOST_OWNERSHIPS:
                raise too_large(f"its deeds and buildings can be shared in more than {_MOST_OWNERSHIPS:,} ways")
            rows = list(filter(self._is_in_stock, (row + way for row in rows for way in ways)))
        self.number_of, self.codes = {row: number for number, row in enumerate(rows)}, np.array(rows)
        self.built, deeds = np.maximum(abs(self.codes) - 1, 0), [estate.deeds[square] for square in self.squares]
        self.prices = np.array([deed.price // unit for deed in deeds])
        self.house_costs = np.array([(deed.house_cost or 0) // unit for deed in deeds])
        self.costs = (self.codes != 0) * self.prices + self.built * self.house_costs

    def _ways(self, squares: list[int]) -> Iterator[tuple[int, ...]]:
        """The codes that one set can have: any owners with no buildings, or one owner who has built evenly."""
        yield from product((0, 1, -1), repeat=len(squares))
        for row, sign in product(range(HOTEL if self.estate.deeds[squares[0]].house_cost else 0), (1, -1)):
            for more in product((0, 1), repeat=len(squares)):
                if any(more):
                    yield tuple(sign * (1 + row + each) for each in more)

    def _is_in_stock(self, codes: tuple[int, ...]) -> bool:
        built, bank = [abs(code) - 1 for code in codes if code], self.estate.game.bank
        return sum(built) - HOTEL * built.count(HOTEL) <= bank.houses and built.count(HOTEL) <= bank.hotels

    def numbers(self, codes: np.ndarray) -> np.ndarray:
        """The number of the ownership in each row of codes, or -1 if the rules do not allow it."""
        return np.array([self.number_of.get(tuple(row), -1) for row in codes.tolist()])

    def with_more(self, column: int) -> np.ndarray:
        """The number of each ownership after the mover has bought the deed in this column, or built on it."""
        return self.numbers(self.codes + (np.arange(len(self.squares)) == column))

    def rents(self, square: int) -> np.ndarray:
        """For each ownership, the rent that the mover owes on this square."""
        siblings = [self.squares.index(each) for each in self.estate.siblings(square)]
        patterns, which = np.unique(self.codes[:, siblings], axis=0, return_inverse=True)
        rents, due = self.estate.rents(square), []
        for pattern in patterns.tolist():
            theirs = {
                self.squares[column]: -code - 1 for column, code in zip(siblings, pattern, strict=True) if code < 0
            }
            due.append(rents[Holding(self.estate, theirs).level(square)] // self.unit if square in theirs else 0)
        return np.array(due)[which.ravel()]

    def economies(self, wealth: int) -> int:
        """How many economies have at most this wealth, counting LOST and WON."""
        totals = np.maximum(wealth - self.costs.sum(axis=1) + 1, 0).astype(float)
        return int((totals * (totals + 1) / 2).sum()) + 2


class Economies:
    """Every economy whose wealth is at most `wealth`, numbered from the poorest up, after LOST and WON.

    Attributes:
        owned: For each economy, the number of its ownership.
        mine: For each economy, the mover's cash.
        theirs: For each economy, the other player's cash.
        flipped: For each economy, its number when it is seen from the other player's side.
        improved: For each deed and economy, the economy after the mover has bought or built there, or LOST.
    """

    def __init__(self, ownerships: Ownerships, wealth: int) -> None:
        self.ownerships, invested = ownerships, ownerships.costs.sum(axis=1)
        self._most_cash = wealth - invested
        totals = np.maximum(self._most_cash + 1, 0)
        sizes = totals * (totals + 1) // 2
        self._firsts, owned = sizes.cumsum() - sizes, np.arange(len(sizes)).repeat(sizes)
        total, mine = (each[np.arange(len(owned)) - self._firsts[owned]] for each in np.tril_indices(wealth + 1))
        order = np.argsort(total + invested[owned], kind="stable")
        self._numbers = np.argsort(order) + 2
        self.owned, self.mine, self.theirs = (np.append([0, 0], each[order]) for each in (owned, mine, total - mine))
        self.flipped = self.find(ownerships.numbers(-ownerships.codes)[self.owned], self.theirs, self.mine)
        self.flipped[[LOST, WON]] = WON, LOST
        self.improved = np.array([self._improved(column) for column in range(len(ownerships.squares))])

    def find(self, owned: np.ndarray | int, mine: np.ndarray | int, theirs: np.ndarray | int) -> np.ndarray:
        """The numbers of the economies with these parts. Where none exists it is LOST, which no player chooses."""
        total = np.add(mine, theirs)
        exists = (np.minimum(np.minimum(owned, mine), theirs) >= 0) & (total <= self._most_cash[owned])
        return np.where(exists, self._numbers[exists * (self._firsts[owned] + total * (total + 1) // 2 + mine)], LOST)

    def _improved(self, column: int) -> np.ndarray:
        """Each economy after the mover has bought the deed in this column or built on it, or LOST if it cannot."""
        all_of = self.ownerships
        code = all_of.codes[self.owned, column]
        cost = np.where(code == 0, all_of.prices[column], all_of.house_costs[column])
        after = self.find(np.where(code >= 0, all_of.with_more(column)[self.owned], -1), self.mine - cost, self.theirs)
        after[[LOST, WON]] = LOST
        return after

    def is_for_sale(self, column: int) -> np.ndarray:
        return self.ownerships.codes[self.owned, column] == 0

    def after(self, result: Result) -> tuple[np.ndarray, np.ndarray]:
        """Each economy after a roll with this result: if the mover buys nothing, and if it buys what it can."""
        all_of, unit = self.ownerships, self.ownerships.unit
        own, mine, theirs = (all_of.built * (all_of.codes > 0)), self.mine, self.theirs
        houses, hotels = (own * (own < HOTEL)).sum(axis=1)[self.owned], (own == HOTEL).sum(axis=1)[self.owned]
        transfers = [
            ((flow.bank - flow.repairs[0] * houses - flow.repairs[1] * hotels) // unit, flow.other // unit)
            for flow in result.flows
        ]
        transfers += [] if result.deed is None else [(0, -result.times * all_of.rents(result.deed)[self.owned])]
        ending = np.append([LOST, WON], np.full(len(mine) - 2, -1))
        for from_bank, from_other in transfers:
            is_ruined = np.minimum(mine + from_bank, mine + from_bank + from_other) < 0
            mine, theirs = mine + from_bank + from_other, theirs - from_other
            ending = np.where(ending >= 0, ending, np.where(is_ruined, LOST, np.where(theirs < 0, WON, -1)))
        passed = np.where(ending >= 0, ending, self.find(self.owned, mine, theirs)).astype(np.int32)
        if result.deed is None:
            return passed, passed
        column = all_of.squares.index(result.deed)
        bought = self.improved[column][passed]
        return passed, np.where(self.is_for_sale(column) & (bought != LOST), bought, passed).astype(np.int32)

    def leads(self, by_cash: bool) -> np.ndarray:
        """For each economy, 1 if the mover is the richer player, 0 if it is the poorer, and 1/2 for a tie."""
        assets = (self.ownerships.costs * np.sign(self.ownerships.codes)).sum(axis=1)[self.owned]
        return (1 + np.sign(self.mine - self.theirs + (0 if by_cash else assets))) / 2
