"""The live board, in a notebook."""

import os
from pathlib import Path
from typing import Any

from IPython.display import display

from .files.bundled import EDITIONS
from .files.loading import load, locate, vary
from .live.figures import board
from .model.game import Game

__all__ = ["Explorer"]


class Explorer:
    """Shows itself in a notebook, and leaves a picture for when there is no kernel.

    `edition` is a shipped edition, a board file or a game. The board files beside it, and those in the current
    folder, are offered too.
    """

    def __init__(
        self, edition: str | os.PathLike[str] | Game = "us", dice: Any = None, jail_turns: int | None = None
    ) -> None:
        folders = [Path()]
        if isinstance(edition, Game):
            key, given = f"{edition.name} (this game)", edition
        elif (path := locate(edition)).parent == EDITIONS:
            key, given = path.stem, load(edition)
        else:
            key, given, folders = path.name, load(path), [path.parent, *folders]
        self._figure = board(key, given, vary(given, dice=dice, jail_turns=jail_turns), folders)

    def _ipython_display_(self) -> None:
        display(self._figure)
