"""Figures of boards, chains and games.

Each function but `animate` returns a matplotlib Figure. As the last line of a notebook's cell, the figure shows itself
with its alt text, which is also its attribute `alt`. `savefig` writes it as PNG, SVG or PDF. Figures follow your
matplotlib style, and never change it.
"""

from .boards import animate, board, boards
from .charts import columns, lines, matrix, net_worth, spectrum
from .diagrams import diagram, paths
from .leagues import head_to_head, league
from .policies import policy
from .reports import report
from .reviews import review
from .squares import bars, ranking
from .sweeps import sweep

__all__ = [
    "animate",
    "bars",
    "board",
    "boards",
    "columns",
    "diagram",
    "head_to_head",
    "league",
    "lines",
    "matrix",
    "net_worth",
    "paths",
    "policy",
    "ranking",
    "report",
    "review",
    "spectrum",
    "sweep",
]
