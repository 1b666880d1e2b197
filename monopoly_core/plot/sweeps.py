"""The plot of a sweep over rule values."""

from collections.abc import Sequence

import pandas as pd

from ..files.rules import RULE_READERS
from ..inputs import InputError, choice
from .charts import lines
from .picture import Picture

_MOST_LINES = 5


def sweep(
    table: pd.DataFrame, title: str = "", label: str = "chance", fmt: str = ".2%", show: Sequence[str] | None = None
) -> Picture:
    """Draw how a result changes with a rule, from the table that `monopoly_core.sweep` returns.

    The first rule runs across. There is a line for each square and each setting of the other rules.

    Args:
        table: The sweep, with a column for each rule and one named `value`.
        title: The figure's title, which should state the finding.
        label: What the values are, for the scale and the alt text.
        fmt: The format of a value, such as ".2%" or ",.0f".
        show: The squares to draw. By default, those whose values change most.

    Returns:
        A matplotlib Figure, with its alt text in `alt`.

    Example:
        >>> import monopoly_core as mc
        >>> from monopoly_core import plot
        >>> table = mc.sweep(mc.load("us"), mc.odds, jail_turns=[1, 2, 3])
        >>> plot.sweep(table, show=["In Jail"]).alt
        'Lines of chance against jail_turns. Highest: 3, 9.39%. Lowest: 1, 3.95%.'
    """
    rules = [column for column in getattr(table, "columns", ()) if column in (*RULE_READERS, "edition")]
    if not rules or "value" not in table:
        raise InputError("expected a table from mc.sweep, with a column for each rule and one named value.")
    keys = [column for column in table.columns if column not in (*rules, "value")]
    table = table.astype({"value": float})
    if keys:
        spans = table.groupby(keys, sort=False)["value"].agg(lambda values: values.max() - values.min())
        change, others = spans.groupby(level=0, sort=False).max(), rules[1:] + keys[1:]
        settings = len(table[others].drop_duplicates()) if others else 1
        most = change.round(12).nlargest(max(1, _MOST_LINES // settings)).index
        wanted = most if show is None else [choice(name, change.index, keys[0]) for name in show]
        table = table[table[keys[0]].isin(wanted)]
    names = [
        ", ".join([*(str(row[key]) for key in keys), *(f"{rule} {row[rule]}" for rule in rules[1:])]) or label
        for _, row in table.astype(object).iterrows()
    ]
    wide = table.assign(line=names).pivot_table("value", rules[0], "line", sort=False)
    return lines(wide.rename(index=str).rename_axis(columns=None), title, label, fmt)
