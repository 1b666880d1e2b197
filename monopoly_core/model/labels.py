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
    """The values with the "In Jail" row added to the jail square's row."""
    if game.jail is None or game.in_jail not in values.index:
        return values
    merged = values.drop(game.in_jail)
    merged.loc[game.labels[game.jail]] += values.loc[game.in_jail]
    return merged


def group_totals(game: Game, values: Table) -> Table:
    """Values over squares, added up for each group. Squares with no group are left out."""
    groups = {label: square.group for label, square in zip(game.labels, game.squares, strict=True)}
    if missing := [label for label, group in groups.items() if group and label not in values.index]:
        raise InputError(f"there is no value for {missing[0]!r}. Pass values over this game's squares.")
    return values.groupby(values.index.map(groups).rename("group"), sort=False).sum()
