"""`play` and `resume`."""

import os

from ...files.reading import file_path
from ...files.writing import require_suitable_name
from ...inputs import InputError, at
from ...model.arguments import PositionSource
from ...model.game import Game
from ...simulated.games.players.entrants import Strategies
from . import saved
from .lineup import make_lineup
from .sitting import Sitting
from .widget import LiveGame


def play(
    game: Game,
    players: int | None = None,
    against: Strategies = "master",
    *,
    name: str | None = None,
    seat: int = 0,
    seed: int | None = None,
    position: PositionSource | None = None,
    file: str | os.PathLike[str] | None = None,
    **house_rules: object,
) -> LiveGame:
    """Play a whole game against computer players in JupyterLab, with hints on request and a review at the end.

    The game is saved after each move, and the same call goes on with it.

    Args:
        game: The board and its rules, as `load` returns them. The board needs prices.
        players: The number of players, you among them, from 2 to 8. By default it is 4, or as many as `against`,
            `position` or a list of starting cash implies.
        against: How the opponents play, or a list with one entry for each. An entry is whatever `mc.play` takes as a
            `strategy`: a name such as "master" or "bold", a `Strategy`, a `Player`, or the path of a file.
        name: What you are called. By default it is "Hat", or your seat's name in `position`.
        seat: Your place in the order of play, from 0.
        seed: A whole number that fixes the dice and the cards. By default a fresh one is drawn.
        position: A game in progress to start from: the path of a TOML file, or a dict of the same keys.
        file: The JSON file in which the game is saved. By default its name is made from the other arguments, and it
            is in the current folder. A file that holds anything but this game is refused, and left as it is.
        **house_rules: House rules and the bank's amounts, such as `end_after_rounds=30` or `auctions=False`.

    Returns:
        A `LiveGame`, which shows itself as the last line of a notebook's cell.

    Example:
        >>> import monopoly_core as mc
        >>> from monopoly_core import live
        >>> table = live.play(mc.load("us"), against=["expert", "bold"], name="Ada", end_after_rounds=30)
    """
    lineup = make_lineup(game, players, against, seat, name, seed, position, house_rules)
    with at("file"):
        path = saved.usual_path(lineup) if file is None else file_path(file)
    if not path.exists():
        require_suitable_name(path, "a game", ".json")
    return LiveGame(Sitting(lineup, path))


def resume(file: str | os.PathLike[str], against: Strategies | None = None) -> LiveGame:
    """Go on with a game that `play` saved, or open a finished one for its review. The file holds the whole board.

    Args:
        file: The saved game, which is saved again after each move.
        against: The opponents, as in `play`. They are needed only if one is a `Strategy` or a `Player` of your own.

    Returns:
        A `LiveGame`, which shows itself as the last line of a notebook's cell.

    Example:
        >>> from monopoly_core import live
        >>> live.resume("friday.json")
        Traceback (most recent call last):
        monopoly_core.inputs.errors.InputError: friday.json: no such file. A game is saved from its first move on.
    """
    contents = saved.read(path := file_path(file))
    with at(path):
        if contents is None:
            raise InputError("no such file. A game is saved from its first move on.")
        lineup = saved.lineup_in(contents, against)
    return LiveGame(Sitting(lineup, path))
