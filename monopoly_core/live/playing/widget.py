"""The game as a notebook's outputs: a still picture, and the widget that takes its place while the kernel runs."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ... import plot
from ...coach.reviews.result import Review
from ...model.estate import Estate
from ...plot.picture import PALETTE
from ...scripts import joined_modules, style
from ..boards import board_model
from ..showing import show_live
from .coaching import review_of
from .sitting import Sitting
from .taps import Dealer

_HERE = Path(__file__).parent


class _Widget(anywidget.AnyWidget):
    _esm = f"{joined_modules(_HERE / 'js/game.js')}\nexport default {{ render }};\n"
    _css = style() + (_HERE / "playing.css").read_text(encoding="utf-8")
    look = traitlets.Dict().tag(sync=True)
    screen = traitlets.Dict().tag(sync=True)


class LiveGame:
    """A game that a person plays, as `play` and `resume` return it. It shows itself as the last line of a cell.

    Attributes:
        file: The path of the file in which the game is saved after each move.

    Example:
        >>> import monopoly_core as mc
        >>> from monopoly_core import live
        >>> live.play(mc.load("us"), against="bold", file="friday.json").file.name
        'friday.json'
    """

    def __init__(self, sitting: Sitting) -> None:
        self.file, self._dealer = Path(sitting.file), Dealer(sitting)
        self._widget: _Widget | None = None

    def review(self) -> Review:
        """Review the game as far as its last whole turn, as `mc.review` does a finished one."""
        return review_of(self._dealer.sitting)

    def _ipython_display_(self) -> None:
        """The picture shows nothing of the game's course, so that a notebook stores the same one in every run."""
        game = self._dealer.sitting.lineup.setup.game
        if self._widget is None:
            self._widget = _Widget(look={"board": board_model(game), "colours": PALETTE}, screen=self._dealer.screen)
            self._widget.on_msg(self._answer)
        prices = {game.labels[square]: deed.price for square, deed in Estate(game).deeds.items()}
        title = "To play a game on this board, run this notebook in JupyterLab"
        show_live(plot.board(game, prices, title, "price", ",.0f$", "Blues").mime_bundle(), self._widget)

    def _answer(self, widget: _Widget, tap: dict[str, Any], buffers: Any) -> None:
        try:
            self._dealer.tap(tap)
        except BaseException as error:  # the browser waits for a screen, even after an interrupt
            self._dealer.fail(error)
            raise
        finally:
            widget.screen = self._dealer.screen
