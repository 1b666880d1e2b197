"""The live board, in a notebook."""

import os
from collections.abc import Iterable
from pathlib import Path

from IPython.display import display

from .files.bundled import EDITIONS
from .files.loading import load, locate, vary
from .live.figures import board
from .model.dice import Dice
from .model.game import Game

__all__ = ["Explorer"]


class Explorer:
    """A live board on which the reader changes the edition, the dice and the rules, and sees the odds follow.

    It shows itself as the last line of a notebook's cell, and also stores a still picture, for viewers that cannot run
    it. Its menu offers the shipped editions, the board files in the current folder, and those beside `edition`.

    Args:
        edition: The board to open on: a shipped edition's name, the path of a board file, or a `Game`.
        dice: The dice to open with, as "2d6" or as a list of faces for each die. By default, the edition's own.
        jail_turns: The stay in jail to open with, from 1 (pay at once) to 3. By default, the edition's own.

    Example:
        >>> from monopoly_core.explorer import Explorer
        >>> board = Explorer("uk", dice="2d4", jail_turns=3)
    """

    def __init__(
        self,
        edition: str | os.PathLike[str] | Game = "us",
        dice: str | Iterable[Iterable[int]] | Dice | None = None,
        jail_turns: int | None = None,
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
