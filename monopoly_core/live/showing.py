"""A live figure as a notebook's outputs: a picture that lasts, and a widget that takes its place while it can."""

import json
from collections.abc import Mapping
from typing import Any

import anywidget
import traitlets
from IPython.display import display

from ..plot.picture import Bundle, Picture
from ..scripts import style, widget_module

MODEL = "text/x-live-figure"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
NOTE = "This picture comes to life when the cell is run in JupyterLab."

# A widget dies with its kernel. The rule hides the error that JupyterLab would then show under the picture.
_NOTE_HTML = (
    f'<p class="ml-note"><i>{NOTE}</i></p><style>'
    ".jp-OutputArea-child:has(.ml-note) + .jp-OutputArea-child .jp-OutputArea-output:not(:has(*)) { display: none }"
    "</style>"
)


class _Widget(anywidget.AnyWidget):
    _esm = widget_module()
    _css = style()
    figure = traitlets.Unicode().tag(sync=True)


class LiveFigure:
    """A figure that shows itself in a notebook. `model` is the data that the JavaScript for its `kind` draws."""

    def __init__(self, kind: str, model: Mapping[str, Any], picture: Picture) -> None:
        self._model = json.dumps({"kind": kind, **model}, ensure_ascii=False, separators=(",", ":"))
        self._picture = picture

    def mime_bundle(self) -> Bundle:
        """The picture, with the model from which a page makes it live again."""
        bundle, metadata = self._picture.mime_bundle()
        return bundle | {MODEL: self._model}, metadata

    def _ipython_display_(self) -> None:
        show_live(self.mime_bundle(), _Widget(figure=self._model))


def show_live(still: Bundle, widget: anywidget.AnyWidget) -> None:
    display(still[0], metadata=still[1], raw=True)
    display({"text/plain": NOTE, "text/html": _NOTE_HTML}, raw=True)
    display({WIDGET_VIEW: {"model_id": widget.model_id, "version_major": 2, "version_minor": 1}}, raw=True)
