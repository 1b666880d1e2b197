"""The page of published figures, as Markdown."""

from collections.abc import Iterable
from itertools import groupby

from .comparisons import Comparison, comparisons


def comparisons_page() -> str:
    everything = comparisons()
    lines = [
        "# Published figures beside ours",
        "",
        f"This page sets {sum(len(each.figures) for each in everything)} comparisons side by side. Ours are computed "
        "each time that the book is built, under the rules named. The [sources](data/published/README.md) are credited "
        "on the next page.",
    ]
    for source, group in groupby(everything, key=lambda each: each.source):
        tables = list(group)
        summary = [
            (each.subject, each.rules, len(each.figures), f"{each.largest_difference:.2g}", each.verdict)
            for each in tables
        ]
        lines += ["", f"## {source}", "", *_table(["What", "Rules", "Figures", "Largest difference", "Cause"], summary)]
        for each in tables:
            title = f"{each.subject}: {each.rules.replace('`', '')}"
            lines += ["", f"<details><summary>{title}</summary>", "", *_in_full(each), "", "</details>"]
    return "\n".join(lines) + "\n"


def _in_full(comparison: Comparison) -> list[str]:
    decimals, finer = comparison.decimals, comparison.decimals + 2 * bool(comparison.decimals)
    rows = [
        (name, f"{published:.{decimals}f}", f"{ours:.{finer}f}", f"{ours - published:+z.{finer}f}")
        for name, published, ours in comparison.figures.itertuples()
    ]
    return _table(["Figure", "Published", "Ours", "Difference"], rows)


def _table(heading: list[str], rows: Iterable[Iterable[object]]) -> list[str]:
    return [f"| {' | '.join(map(str, row))} |" for row in (heading, ["---"] * len(heading), *rows)]
