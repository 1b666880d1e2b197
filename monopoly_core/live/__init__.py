"""Figures that a reader can change. They compute in the browser, in a notebook and on a page alike.

A live figure shows itself as the last line of a notebook's cell. It also stores a still picture, for viewers that
cannot run it. `play` and `resume` show a game to play, which needs the notebook's kernel.
"""

from .figures import cards, dice, matrix, simulation
from .playing.starting import play, resume
from .playing.widget import LiveGame
from .replays import replay
from .views import sliders

__all__ = ["LiveGame", "cards", "dice", "matrix", "play", "replay", "resume", "simulation", "sliders"]
