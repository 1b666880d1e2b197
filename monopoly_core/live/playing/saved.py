"""The file of a saved game. docs/playing.md describes its keys, and every later release must read them."""

import json
import operator
import tomllib
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from ...files.document import build, read_document
from ...files.saving import board_text
from ...files.writing import explaining, write_text
from ...inputs import InputError, at
from ...model.game import Game
from ...simulated.games.faults import Fault
from ...simulated.games.players.entrants import read_seat_entrant, taken_over
from ...simulated.games.players.player import Player
from ...simulated.games.run import ENGINE
from ...simulated.runtime.checkpoints import digest
from .lineup import Lineup, make_lineup, with_names
from .moments import History, Moment, play_on
from .positions import position_in, position_keys

FORMAT = 1
_MARK = "monopoly-lab saved game"

Contents = dict[str, Any]


def terms_of(lineup: Lineup) -> Contents:
    """What a call must share with a file in order to resume it, apart from the seed."""
    setup = lineup.setup
    return {
        "board": board_text(setup.game),
        "opponents": [each.name for each in lineup.opponents],
        "seat": lineup.seat,
        "names": setup.names,
        "start": None if lineup.is_new_game else position_keys(setup.game, setup.position),
    }


def usual_path(lineup: Lineup) -> Path:
    """The same for the same call, and different for any other."""
    return Path(f"game-{digest([terms_of(lineup), lineup.seed])[:8]}.json")


def contents_of(moment: Moment, resigned: bool, pauses: bool) -> Contents:
    lineup, history = moment.lineup, moment.history
    return (
        terms_of(lineup)
        | {
            "shipped": all(map(_is_shipped, lineup.opponents)),
            "seed": str(history.seed),  # many readers of JSON would round so large a number
            "revision": ENGINE.revision,
            "resigned": resigned,
            "pauses": pauses,
            "turn": len(moment.turns),
            "position": _position(moment),
            "faults": [list(each[1:]) for each in history.faults],
            "answers": history.answers,
        }
    )


def _position(moment: Moment) -> Contents:
    setup = moment.lineup.setup
    return position_keys(setup.game, position_in(setup.game, setup.names, moment.as_turn_began))


def _is_shipped(player: Player) -> bool:
    """Whether its name is enough to seat it again."""
    with suppress(InputError):
        return not (taken_over(player) or Path(player.name).suffix) and read_seat_entrant(player.name) == player.habits
    return False


def write(path: Path, contents: Contents) -> None:
    marked = {_MARK: FORMAT, "sha256": digest(contents), **contents}
    lines = (f'"{key}": {json.dumps(value, separators=(",", ":"))}' for key, value in marked.items())
    write_text(path, "{\n" + ",\n".join(lines) + "\n}\n")


def read(path: Path) -> Contents | None:
    """None if there is no such file."""
    with at(path):
        try:
            contents = json.loads(path.read_bytes())
            version, checksum = operator.index(contents.pop(_MARK)), contents.pop("sha256", None)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}. Name another file.") from None
        except (ValueError, KeyError, AttributeError, TypeError, RecursionError):
            raise InputError("it is damaged, or is no saved game. It is left as it is: name another file.") from None
        if version not in range(1, FORMAT + 1):
            raise InputError(f"it has format {version}, and this release reads up to {FORMAT}. Upgrade monopoly-lab.")
        if checksum != digest(contents):
            raise InputError("it has been edited or damaged: its checksum does not match. Name another file.")
    return contents


def set_aside(path: Path) -> Path:
    """Give the file the first free name with a number, as in game-2.json."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    free = next(each for each in names if not each.exists())
    with explaining(free):
        return path.rename(free)


def _game_in(contents: Contents) -> Game:
    return build(read_document(tomllib.loads(contents["board"])), None)


def lineup_in(contents: Contents, against: Any) -> Lineup:
    if against is None and not contents["shipped"]:
        opponents = ", ".join(contents["opponents"])
        raise InputError(f"its opponents ({opponents}) are not all shipped players. Give them again, as `against`.")
    against, names = contents["opponents"] if against is None else against, contents["names"]
    lineup = make_lineup(_game_in(contents), len(names), against, contents["seat"], None, None, contents["start"], {})
    return replace(lineup, setup=with_names(lineup.setup, names))


def moment_in(contents: Contents, lineup: Lineup) -> Moment:
    """The saved game, played again. It must be this lineup's, and must come to the very point where it was saved."""
    theirs = contents | {"board": board_text(_game_in(contents)), "seed": int(contents["seed"])}
    ours = terms_of(lineup) | ({} if lineup.seed is None else {"seed": lineup.seed})
    for key in (key for key in ours if ours[key] != theirs[key]):
        what = {"board": "another board or other rules", "start": "another starting position"}.get(key)
        raise InputError(
            f"it holds a game with {what or f'{key} {theirs[key]}, not {ours[key]}'}. "
            "To go on with that game, call live.resume on the file. For a new game, name another file."
        )
    history = History(int(contents["seed"]), contents["answers"], [Fault(0, *each) for each in contents["faults"]])
    moment = play_on(lineup, history, {}, pauses=True)  # the pauses that were passed over are among the answers
    reached = len(moment.turns), _position(moment), moment.history.answers, list(moment.history.faults)
    if reached != (contents["turn"], contents["position"], history.answers, history.faults):
        revisions = {contents["revision"], ENGINE.revision}
        raise InputError(
            "its moves lead to another game in this release. "
            + (f"{ENGINE.changes_between(revisions)} " if len(revisions) > 1 else "")
            + 'To go on from where it stood, read it with json, and give its "position" to live.play as `position`.'
        )
    return moment
