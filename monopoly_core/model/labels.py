"""Labelling values by square, and adding them up by jail or by group."""

from typing import TypeVar

import pandas as pd

from ..inputs import InputError
from .game import CAUSES, Game

Table = TypeVar("Table", pd.Series, pd.DataFrame)


def place_index(game: Game) -> pd.Index:
    return pd.Index(game.places, name="square")


def cause_index(game: Game) -> pd.Index:
    return pd.Index(CAUSES if game.rules.speed_die else CAUSES[:-1], name="cause")


def merge_jail(game: Game, values: Table) -> Table:
    """Values over squares, with those of prisoners added to those of the jail square's visitors.

    Args:
        game: The game.
        values: A Series or DataFrame with a row for each square, as `odds` and `landings` give.

    Returns:
        The values without their "In Jail" row. If they have no such row, they come back unchanged.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.load("pocket")
        >>> chances = mc.odds(game, after=1, exact=True)
        >>> print(chances["Jail"], "+", chances["In Jail"], "=", mc.merge_jail(game, chances)["Jail"])
        1/4 + 1/32 = 9/32
    """
    if game.jail is None or game.in_jail not in values.index:
        return values
    merged = values.drop(game.in_jail)
    merged.loc[game.labels[game.jail]] += values.loc[game.in_jail]
    return merged


def group_totals(game: Game, values: Table) -> Table:
    """Values over squares, added up for each group. Squares with no group are left out.

    Args:
        game: The game.
        values: A Series or DataFrame with a row for each square, as `odds` and `landings` give.

    Returns:
        A Series or DataFrame like `values`, with a row for each group.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.load("pocket")
        >>> mc.group_totals(game, mc.odds(game, after=1)).to_dict()
        {'brown': 0.28125, 'railroad': 0.3125}
    """
    groups = {label: square.group for label, square in zip(game.labels, game.squares, strict=True)}
    if missing := [label for label, group in groups.items() if group and label not in values.index]:
        raise InputError(f"there is no value for {missing[0]!r}. Pass values over this game's squares.")
    return values.groupby(values.index.map(groups).rename("group"), sort=False).sum()
