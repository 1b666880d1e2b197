"""Income and payback, for each property or group at each level."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from ..files.estate import read_estate
from ..files.holdings import read_holdings
from ..inputs import choice, count
from ..model.arguments import SeveralHoldings
from ..model.estate import BUILT_LEVELS, Estate
from ..model.game import Game
from .charges import incomes, levels_earning, owned_so, warn_if_left_out
from .rates import rolls_from

Incomes = dict[tuple[int, str], Any]  # the mean rent of each (square, level)


class _Step(NamedTuple):
    """One purchase, which brings a property or group to a level: its cost, the income it adds, and both totals."""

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
    """The mean rent that each property earns at each level, while every opponent makes one roll or turn.

    Args:
        game: A game whose board has prices.
        per: What each opponent makes one of: a "roll" or a "turn".
        by: Whether each "square" is listed, or each "group" as a whole.
        opponents: How many opponents pay rent.
        game_length: A number of rolls or turns from square 0 to average over. By default, the long run.
        exact: Whether to give Fractions instead of floats.

    Returns:
        A Series of money, indexed by (square, level) or (group, level). A street's levels are "site", "group", "house1"
        to "house4" and "hotel". Those of a railroad or utility are "own1", "own2" and so on.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.make_game(["Go", {"name": "Shop", "price": 100, "rent": 20}, "Park", "Pier"], dice="1d4")
        >>> print(mc.income(game, opponents=3)["Shop", "own1"])  # each of three lands there on 1 roll in 4
        15.0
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
    """How long each purchase takes to pay for itself: its cost, divided by the income that it adds.

    A purchase is the step up to a level, such as the last street of a group or its third house.

    Args:
        game: A game whose board has prices.
        per: The unit of the result: "roll" or "turn".
        by: Whether each "square" is listed, or each "group" as a whole.
        opponents: How many opponents pay rent.
        game_length: A number of rolls or turns from square 0 to average over. By default, the long run.
        cumulative: Whether to divide all that has been invested up to a level by the whole income at that level.
        exact: Whether to give Fractions instead of floats.

    Returns:
        A Series indexed like `income`, of the rolls or turns that each opponent must make. A purchase that adds nothing
        has `math.inf`.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.make_game(["Go", {"name": "Shop", "price": 100, "rent": 20}, "Park", "Pier"], dice="1d4")
        >>> print(mc.payback(game)["Shop", "own1"])  # it costs 100, and earns 5 a roll
        20.0
    """
    steps = _steps(game, per, by, opponents, game_length, exact)
    pairs = [(step.invested, step.income) if cumulative else (step.cost, step.added) for step in steps]
    return _series(steps, [cost / gain if gain > 0 else math.inf for cost, gain in pairs], by, "payback")


def holdings_income(
    game: Game,
    holdings: SeveralHoldings,
    per: str = "roll",
    *,
    opponents: int = 1,
    game_length: int | None = None,
    exact: bool = False,
) -> pd.Series:
    """The mean rent that each of some properties earns, while every opponent makes one roll or turn.

    Args:
        game: A game whose board has prices.
        holdings: The properties that charge rent, such as ["railroad"] or {"orange": 3, "Boardwalk": "mortgaged"},
            where a number counts houses. A list of such dicts stands for several owners.
        per: What each opponent makes one of: a "roll" or a "turn".
        opponents: How many opponents pay rent.
        game_length: A number of rolls or turns from square 0 to average over. By default, the long run.
        exact: Whether to give Fractions instead of floats.

    Returns:
        A Series of money, indexed by the squares that are held, in board order. A mortgaged one earns 0.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.make_game(["Go", {"name": "Shop", "price": 100, "rent": 20}, "Park", "Pier"], dice="1d4")
        >>> mc.holdings_income(game, ["Shop"]).to_dict()  # 1 roll in 4 pays 20
        {'Shop': 5.0}
    """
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
    """The purchases that take one property through its levels."""
    deed, levels = estate.deeds[square], list(estate.rents(square))
    others = [sibling for sibling in estate.siblings(square) if sibling != square]
    invested = deed.price
    for number, level in enumerate(levels):
        before, cost, added = levels[number - 1], deed.price, earned[square, level]
        if level in BUILT_LEVELS:
            cost, added = deed.house_cost or 0, added - earned[square, before]
            invested += cost
        elif number and others:
            # Buying this one also raises the rent of the others that are held. For a street those are all the rest
            # of its group. For a railroad they are any `number` of the rest, so the gain is averaged.
            held = len(others) if level == "group" else number
            added += sum(earned[other, level] - earned[other, before] for other in others) * held / len(others)
        yield _Step(estate.game.labels[square], level, cost, added, invested, earned[square, level])


def _group_steps(estate: Estate, earned: Incomes, name: str) -> Iterator[_Step]:
    """The purchases for a whole set. Streets are bought together and built evenly; railroads come one by one."""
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
    # Index levels in their order of appearance keep board order when the result is unstacked.
    name_codes, names = pd.factorize(pd.Index([step.name for step in steps]))
    level_codes, levels = pd.factorize(pd.Index([step.level for step in steps]))
    index = pd.MultiIndex([names, levels], [name_codes, level_codes], names=[by.strip().lower(), "level"])
    return pd.Series(values, index, name=name)
