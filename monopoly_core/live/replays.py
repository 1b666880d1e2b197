"""A whole game, to step through on its board."""

from itertools import islice
from typing import Any

from .. import plot
from ..inputs import InputError
from ..model.currency import amount_text
from ..plot.picture import PALETTE
from ..simulated.games.replay import Replay
from .boards import board_model
from .showing import LiveFigure

_MOST_TURNS = 2_000


def replay(replay: Replay) -> LiveFigure:
    """Make a live figure in which the reader steps through a whole game on its board, turn by turn.

    Args:
        replay: The game, as `Games.replay` or `Tournament.replay` returns it. Its first 2,000 turns are shown.

    Returns:
        A live figure, which shows itself as the last line of a notebook's cell.

    Example:
        >>> import monopoly_core as mc
        >>> from monopoly_core import live
        >>> played = mc.play(mc.load("us"), players=2, games=1, seed=1)
        >>> figure = live.replay(played.replay(0))
    """
    if not hasattr(replay, "frames"):
        raise InputError("expected the replay of one game, such as play(game).replay(0) gives.")
    stories = [
        "The start.",
        *(f"Round {turn.round}. {turn.story}" for turn in replay.log.head(_MOST_TURNS).itertuples()),
    ]
    left_out = len(replay.log) - _MOST_TURNS
    stories[-1] += f" {left_out:,} more turns follow. {replay.ending}" if left_out > 0 else f" {replay.ending}"
    turns, before = [], dict[int, Any]()
    movers = [None, *map(replay.players.index, replay.log["player"].head(_MOST_TURNS))]
    for story, mover, frame in zip(stories, movers, islice(replay.frames(), len(stories)), strict=True):
        changed = [square for square in sorted(frame.deeds | before) if frame.deeds.get(square) != before.get(square)]
        deeds = [[square, *frame.deeds.get(square, (-1, 0))] for square in changed]
        cash = [amount_text(replay.currency, each) for each in frame.cash]
        turns.append({"story": story, "mover": mover, "places": frame.places, "cash": cash, "deeds": deeds})
        before = frame.deeds
    model = {"board": board_model(replay.game), "players": replay.players, "colours": PALETTE, "turns": turns}
    return LiveFigure("replay", model, plot.net_worth(replay))
