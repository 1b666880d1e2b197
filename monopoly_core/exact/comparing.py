"""One measure over several games: two side by side, or a sweep of rule values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext
from itertools import product
from numbers import Number
from typing import Any

import numpy as np
import pandas as pd

from ..files.loading import load, vary
from ..files.rules import RULE_READERS, rule_cells
from ..inputs import InputError, at, brief, choice, sequence
from ..model.arguments import require_game
from ..model.game import Game
from ..model.odds import odds

Measure = Callable[[Game], object]  # it gives a number, or several in a Series, DataFrame, dict, list or array


def compare(first: Game, second: Game, measure: Measure = odds) -> pd.DataFrame:
    """One measure of two games, side by side.

    Boards of the same size are matched square by square, and other boards by the squares' names.

    Args:
        first: One game.
        second: The game to compare with it.
        measure: A function from a game to a number, a Series or a DataFrame. By default, `odds`.

    Returns:
        A DataFrame with a row for each number that the measure gives. It has a column for each game, under its name (or
        "first" and "second" if the names clash), and `difference`, the second minus the first. If the boards name their
        squares differently, `counterpart` holds the second's names.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.load("us")
        >>> mc.compare(game, mc.vary(game, dice="2d4"), mc.dice_odds).loc[2].round(4).to_dict()  # 1/36 and 1/16
        {'first': 0.0278, 'second': 0.0625, 'difference': 0.0347}
    """
    left, right = (_numbers(measure, game) for game in (first, second))
    renamed = dict(zip(second.labels, first.labels, strict=False)) if len(first.labels) == len(second.labels) else {}
    renamed |= {second.in_jail: first.in_jail} if first.in_jail != second.in_jail else {}
    levels = [n for n in range(right.index.nlevels) if right.index.get_level_values(n).isin(second.places).all()] or [0]
    for level in levels if renamed else ():
        right = right.rename(index=renamed, level=level)
    names = [first.name, second.name]
    if len({*names, "difference", "counterpart"}) < 4:
        names = ["first", "second"]
    table = pd.concat([left, right], axis=1, keys=names, sort=False)
    table["difference"] = table[names[1]] - table[names[0]]
    counterparts = {ours: theirs for theirs, ours in renamed.items()}
    squares = table.index.get_level_values(levels[0])
    if any(counterparts.get(square, square) != square for square in squares):
        table.insert(0, "counterpart", [counterparts.get(square, square) for square in squares])
    return table


def sweep(game: Game | None = None, measure: Measure = odds, **rules: Iterable[object]) -> pd.DataFrame:
    """One measure of a game under every combination of the listed values of its rules.

    Args:
        game: The game to vary. Leave it out if `edition` is given.
        measure: A function from a game to a number, a Series or a DataFrame. By default, `odds`.
        **rules: For each rule, a list of its values, such as `jail_turns=[1, 3]`. `edition` lists editions, board files
            or games, which take the place of `game`.

    Returns:
        A DataFrame with a row for each combination and each number measured. It has a column for each rule, one for
        each level of the measure's index, and `value`. If the measure gives a DataFrame, its column names go in one
        more column.

    Example:
        >>> import monopoly_core as mc
        >>> ring = mc.make_game(["Go", "A", "B", "C"])
        >>> mc.sweep(ring, mc.rolls_per_turn, dice=["2d2", "2d6"]).round(6)  # doubles come 1 time in 2, or in 6
          dice  value
        0  2d2    2.0
        1  2d6    1.2
    """
    if not rules:
        raise InputError("there is nothing to sweep. List values for a rule, such as jail_turns=[1, 2, 3].")
    names = [choice(rule, [*RULE_READERS, "edition"], "rule") for rule in rules]
    if len(set(names)) < len(names):
        raise InputError("one rule is given twice, in two spellings. Keep one.")
    lists = {name: sequence(values, f"{name}=[...]") for name, values in zip(names, rules.values(), strict=True)}
    bases = _editions(game, lists["edition"]) if "edition" in lists else {"": require_game(game)}
    lists["edition"] = list(bases)
    # Every game is built before any is measured, so that a bad value is refused at once.
    games = []
    for values in product(*lists.values()):
        chosen = dict(zip(lists, values, strict=True))
        edition = chosen.pop("edition")
        with at(f"edition {edition}") if edition else nullcontext():
            games.append((edition, vary(bases[edition], **chosen)))
    if not games:
        raise InputError("a list of rule values is empty. Give at least one value.")
    tables = []
    while games:
        edition, each = games.pop(0)  # dropped from the list, so that its table of outcomes can be freed
        rows = _tidy(measure(each), names)
        settings = rule_cells(each.rules) | {"edition": edition}
        for position, name in enumerate(names):
            rows.insert(position, name, settings[name])
        tables.append(rows)
    return pd.concat(tables, ignore_index=True)


def _editions(game: Game | None, listed: Sequence[Any]) -> dict[str, Game]:
    """The games that `edition` lists, each under the name that it was given by."""
    games: dict[str, Game] = {}
    for each in listed:
        name, loaded = (each.name, each) if isinstance(each, Game) else (str(each), load(each))
        if games.setdefault(name, loaded) != loaded:
            raise InputError(f'two of the games are named {name!r}. Rename one, with vary(game, name="...").')
    if game is not None and require_game(game) not in [*games.values(), load()]:
        raise InputError(
            f"the editions take the place of the game {game.name!r}, so its own rules would be lost. "
            "Leave it out, and list those rules too, such as jail_turns=[3]."
        )
    return games


def _as_series(value: Any) -> pd.Series | None:
    """A result as a Series with one number to a row, or None for a single number. Columns become index levels."""
    if isinstance(value, np.ndarray | list | tuple) and (array := np.array(value, dtype=object)).ndim in (1, 2):
        value = (pd.DataFrame(array) if array.ndim == 2 else pd.Series(array)).infer_objects()
    if isinstance(value, pd.DataFrame):
        named = value if any(value.columns.names) else value.rename_axis(columns="column")
        return named.stack(list(range(value.columns.nlevels)), future_stack=True)
    return pd.Series(value) if isinstance(value, Mapping | pd.Series) else None


def _tidy(value: Any, taken: list[str]) -> pd.DataFrame:
    """A result as a table: a column for each level of its index, under a name not yet `taken`, and `value`."""
    if (series := _as_series(value)) is None:
        return pd.DataFrame({"value": [value]})
    names: list[Any] = []
    for name in series.index.names:
        while name is not None and name in [*taken, *names, "value"]:
            name = f"measured {name}"
        names.append(name)
    return series.rename("value").rename_axis(names).reset_index()


def _numbers(measure: Measure, game: Game) -> pd.Series:
    value = measure(require_game(game))
    series = pd.Series({"value": value}) if (several := _as_series(value)) is None else several
    if strays := [each for each in series if not isinstance(each, Number | np.bool_)]:
        raise InputError(f"the measure must give numbers, in a table or alone, but it gave {brief(strays[0])}.")
    return series.astype(int) if series.dtype == bool else series
