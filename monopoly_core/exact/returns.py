"""Income and payback, for each property or group at each level."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from ..files.estate import read_estate
from ..files.holdings import read_holdings
from ..inputs import choice, count
from ..model.estate import BUILT_LEVELS, Estate
from ..model.game import Game
from .charges import incomes, levels_earning, owned_so, warn_if_left_out
from .rates import rolls_from

Incomes = dict[tuple[int, str], Any]


class _Step(NamedTuple):
    """Reaching a level: what that step costs and adds, and the totals once it is taken."""

    name: str
    level: str
    cost: Any
    added: Any
    invested: Any
    income: Any


def income(
    game: Game,
    per: str = "roll",
    *,
    by: str = "square",
    opponents: int = 1,
    game_length: int | None = None,
    exact: bool = False,
) -> pd.Series:
    """Expected rent while each opponent makes one roll or turn, by (square, level) or by (group, level).

    This is the long run, or with `game_length=n` the average over the first n rolls or turns from square 0.
    """
    steps = _steps(game, per, by, opponents, game_length, exact)
    return _series(steps, [step.income for step in steps], by, "income")


def payback(
    game: Game,
    per: str = "roll",
    *,
    by: str = "square",
    opponents: int = 1,
    game_length: int | None = None,
    cumulative: bool = False,
    exact: bool = False,
) -> pd.Series:
    """The rolls or turns that each opponent must make to repay a step: its cost over the income that it adds.

    With `cumulative=True` it is all that has been invested over the whole income.
    """
    steps = _steps(game, per, by, opponents, game_length, exact)
    pairs = [(step.invested, step.income) if cumulative else (step.cost, step.added) for step in steps]
    return _series(steps, [cost / gain if gain > 0 else math.inf for cost, gain in pairs], by, "payback")


def holdings_income(
    game: Game,
    holdings: Any,
    per: str = "roll",
    *,
    opponents: int = 1,
    game_length: int | None = None,
    exact: bool = False,
) -> pd.Series:
    """The expected rent of each square in `holdings`, such as {"orange": 3, "Boardwalk": 0}."""
    estate = read_estate(game)
    owned = read_holdings(estate, holdings)
    earned = estate_incomes(owned_so(estate, owned, "theirs"), per, opponents, game_length, exact)
    levels = levels_earning(owned)
    squares = sorted(square for holding in owned for square in holding.built)
    values = [earned[square, levels[square]] if square in levels else 0 for square in squares]
    index = pd.Index([game.labels[square] for square in squares], name="square")
    return pd.Series(values, index, object if exact else float, "income")


def estate_incomes(estate: Estate, per: str, opponents: int, game_length: int | None, exact: bool) -> Incomes:
    opponents = count("opponents", opponents, least=1)
    warn_if_left_out(estate.game, "rent_in_jail")
    return incomes(estate, rolls_from(estate.game, per, exact, game_length) * opponents)


def _steps(game: Game, per: str, by: str, opponents: int, game_length: int | None, exact: bool) -> list[_Step]:
    estate, by_group = read_estate(game), choice(by, ("square", "group"), "by") == "group"
    earned = estate_incomes(estate, per, opponents, game_length, exact)
    if by_group:
        return [step for name in estate.sets for step in _group_steps(estate, earned, name)]
    return [step for square in estate.deeds for step in _square_steps(estate, earned, square)]


def _square_steps(estate: Estate, earned: Incomes, square: int) -> Iterator[_Step]:
    deed, levels = estate.deeds[square], list(estate.rents(square))
    others = [sibling for sibling in estate.siblings(square) if sibling != square]
    invested = deed.price
    for number, level in enumerate(levels):
        before, cost, added = levels[number - 1], deed.price, earned[square, level]
        if level in BUILT_LEVELS:
            cost, added = deed.house_cost or 0, added - earned[square, before]
            invested += cost
        elif number and others:
            # Bought last, it also lifts the others held: all of a street's group, or any `number` of them.
            held = len(others) if level == "group" else number
            added += sum(earned[other, level] - earned[other, before] for other in others) * held / len(others)
        yield _Step(estate.game.labels[square], level, cost, added, invested, earned[square, level])


def _group_steps(estate: Estate, earned: Incomes, name: str) -> Iterator[_Step]:
    """A colour group is bought whole and built row by row. Railroads come one by one, in any order."""
    squares = estate.sets[name]
    deeds = [estate.deeds[square] for square in squares]
    levels = [level for level in estate.rents(squares[0]) if level != "site"]
    invested = previous = zero = earned[squares[0], levels[0]] * 0
    for number, level in enumerate(levels, start=1):
        total = sum(earned[square, level] for square in squares)
        cost = zero + sum((deed.house_cost or 0) if level in BUILT_LEVELS else deed.price for deed in deeds)
        if deeds[0].kind != "street":
            cost, total = cost / len(squares), total * number / len(squares)
        invested = invested + cost
        yield _Step(name, level, cost, total - previous, invested, total)
        previous = total


def _series(steps: list[_Step], values: list[Any], by: str, name: str) -> pd.Series:
    # Levels in order of appearance keep board order when the result is unstacked.
    codes, levels = zip(
        *(pd.factorize(pd.Index(part)) for part in zip(*(s[:2] for s in steps), strict=True)), strict=True
    )
    return pd.Series(values, pd.MultiIndex(levels, codes, names=[by.strip().lower(), "level"]), name=name)
