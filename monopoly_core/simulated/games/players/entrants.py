"""Reading an *entrant*, which is whatever can take a seat: a strategy, the expert, a Player, or a file of one."""

import os
import site
import sys
import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from difflib import get_close_matches
from hashlib import sha256
from inspect import signature
from pathlib import Path
from types import ModuleType
from typing import Any, TypeAlias

from ....files.reading import read_text, read_toml
from ....inputs import InputError, at, choice, fold
from ..strategies import SHIPPED, Strategy, read_strategy
from .compiled import CompiledPlayer
from .expert.entrant import Expert
from .master.entrant import Master
from .player import DECISIONS, Player

LOADING_A_FILE = ContextVar("loading a file", default=False)
_COMPILED = {each.name: each for each in (Expert, Master)}
_PACKAGE = str(Path(__file__).parents[3])


@dataclass(frozen=True)
class PlayerFile:
    """A Python file that defines a Player. It is run only where the games are played, since it may hang or crash."""

    name: str
    path: str
    source: str
    problem: str = ""  # why it could not be read

    @contextmanager
    def helpers(self) -> Iterator[None]:
        """Let the modules beside this file be imported, and forget them afterwards, for the next file's sake.

        They come after the installed modules, so that a classmate's file named random.py takes the place of none.
        """
        folder, path, modules = Path(self.path).parent, sys.path[:], set(sys.modules)
        installed = [each for each in path if each.startswith((sys.base_prefix, sys.prefix, site.getuserbase()))]
        sys.path[:] = [*installed, str(folder), *(each for each in path if each not in installed)]
        try:
            yield
        finally:
            sys.path[:] = path
            for name in set(sys.modules) - modules - {each for each in sys.modules if each.startswith("monopoly_core")}:
                top, file = folder / name.partition(".")[0], Path(getattr(sys.modules[name], "__file__", None) or "")
                if file == top.with_suffix(".py") or file.is_relative_to(top):
                    del sys.modules[name]

    def load(self) -> Player:
        if self.problem:
            raise InputError(self.problem)
        module = ModuleType(f"player_{sha256(repr(self).encode()).hexdigest()[:12]}")
        module.__file__, sys.modules[module.__name__] = self.path, module
        before = LOADING_A_FILE.set(True)
        try:
            exec(compile(self.source, self.path, "exec"), vars(module))
        finally:
            LOADING_A_FILE.reset(before)
        for name in DECISIONS:
            stray: Any = vars(module).get(name)
            if _takes_a_view(stray) and "self" in signature(stray).parameters:
                raise InputError(f"`def {name}` stands outside the class, and would never be called. Indent it.")
        chosen = vars(module).get("player")
        if isinstance(chosen, type) and issubclass(chosen, Player):
            chosen = chosen()
        if isinstance(chosen, Player):
            return checked(chosen)
        classes = {each for each in vars(module).values() if isinstance(each, type) and issubclass(each, Player)}
        last = [each for each in classes - {Player} if not any(each in other.__mro__[1:] for other in classes)]
        if not last:
            raise InputError("the file defines no player. It needs a class such as `class Mine(mc.Player):`.")
        if len(last) > 1:
            names = sorted(each.__name__ for each in last)
            raise InputError(f"the file defines {' and '.join(names)}. End it with, say, `player = {names[0]}()`.")
        return checked(last[0]())


@dataclass(frozen=True)
class PlayerApart:
    """A file, or a pickled Player, that gets a process of its own. With `own_folder`, it writes its files apart."""

    name: str
    player: PlayerFile | bytes
    own_folder: bool


Entrant: TypeAlias = Strategy | Player | PlayerFile | PlayerApart | CompiledPlayer

# A way of playing, as a user gives it: a name such as "bold", a file, an Entrant, or a Strategy's keys.
StrategySource: TypeAlias = str | os.PathLike[str] | Entrant | type[Player] | Mapping[str, object]
# One for all the seats, or a list with one for each. A type checker infers `object` for a list of mixed kinds.
Strategies: TypeAlias = StrategySource | Sequence[object]


def set_apart(entrant: Entrant, own_folder: bool) -> Entrant:
    if isinstance(entrant, Player | PlayerFile):
        return PlayerApart(entrant.name, pickled(entrant) if isinstance(entrant, Player) else entrant, own_folder)
    return entrant


def with_files_apart(entrants: tuple[Entrant, ...]) -> tuple[Entrant, ...]:
    """A file that meets no other Python player stays in this process, where it is faster and can be debugged."""
    python = list(filter(is_python, entrants))
    if all(each == python[0] for each in python):
        return entrants
    return tuple(set_apart(each, own_folder=True) if isinstance(each, PlayerFile) else each for each in entrants)


def pickled(with_players: Any) -> bytes:
    import cloudpickle  # only the sender needs it

    try:
        return cloudpickle.dumps(with_players)
    except Exception as error:
        raise InputError(
            f"a player cannot be sent to another process ({error}). Open files and connections inside its "
            "methods, and do not keep them in it."
        ) from None


def read_entrant(value: Any) -> Entrant:
    if isinstance(value, type) and issubclass(value, Player):
        value = value()
    if isinstance(value, Player):
        with at(value.name):
            return checked(value)
    if isinstance(value, PlayerFile | PlayerApart | CompiledPlayer):
        return value
    if isinstance(value, os.PathLike) or (isinstance(value, str) and Path(value).suffix):
        return read_entrant_file(Path(value))
    if isinstance(value, str) and (name := choice(value, [*SHIPPED, *_COMPILED], "strategy")) in _COMPILED:
        return _COMPILED[name]()
    return read_strategy(value)


def read_seat_entrant(value: Any) -> Entrant:
    """Read the strategy that a position gives to a seat. A position is data, and so may not name a file of code."""
    return read_strategy(value) if isinstance(value, str) and Path(value).suffix else read_entrant(value)


def read_entrant_file(path: Path) -> Entrant:
    with at(path):
        if path.suffix.lower() == ".py":
            return PlayerFile(path.stem, os.path.abspath(path), read_text(path))
        keys = read_toml(path)
        if not keys:
            raise InputError('the file is empty. Give some keys, such as extends = "bold" or reserve = 50.')
        return read_entrant(keys if "name" in map(fold, keys) else keys | {"name": path.stem})


def is_python(entrant: Entrant) -> bool:
    return isinstance(entrant, Player | PlayerFile | PlayerApart)


def base_of(entrant: Entrant) -> Strategy | CompiledPlayer:
    """The strategy or compiled player that takes the decisions for which the entrant has no Python method."""
    if isinstance(entrant, Strategy | CompiledPlayer):
        return entrant
    with at("habits"):
        base = read_seat_entrant(entrant.habits) if isinstance(entrant, Player) else SHIPPED["balanced"]
        if not isinstance(base, Strategy | CompiledPlayer):
            raise InputError("expected a strategy or its name. To build on another Player, extend its class.")
    return base


def habits_of(entrant: Entrant) -> Strategy:
    return base if isinstance(base := base_of(entrant), Strategy) else SHIPPED["balanced"]


def taken_over(player: Player) -> list[int]:
    """The numbers of the decisions for which the player has a method of its own."""
    own = [getattr(getattr(player, name), "__func__", None) is not getattr(Player, name) for name in DECISIONS]
    return [question for question, is_own in enumerate(own) if is_own]


def checked(player: Player) -> Player:
    """Refuse a player with a misspelt method, which would never be called although the player seemed to work."""
    left = [name for question, name in enumerate(DECISIONS) if question not in taken_over(player)]
    for name in sorted(set(dir(type(player))) - set(dir(Player))):
        close, member = get_close_matches(name.lower(), DECISIONS, 1, 0.72), getattr(type(player), name)
        if name.lower() in ("habit", "habits") and player.habits is Player.habits:
            raise InputError(f"its `{name}` would have no effect. Name it `habits`.")
        if name.startswith("_") or not _takes_a_view(member):
            continue
        if close and close[0] in left:
            raise InputError(
                f"its method `{name}` is no decision. Name it `{close[0]}`, or `_{name}` if it is a helper."
            )
        if len(left) == len(DECISIONS):
            raise InputError(
                f"its method `{name}` is no decision, and it has none. Choose from: {', '.join(DECISIONS)}."
            )
    base_of(player)
    return player


def _takes_a_view(member: Any) -> bool:
    return hasattr(member, "__code__") and len(signature(member).parameters) > 1


def in_words(error: BaseException) -> str:
    """Describe an exception, with the line of the player's own code that it came from."""
    frames = [each for each in traceback.extract_tb(error.__traceback__) if not each.filename.startswith(_PACKAGE)]
    own = [each for each in frames if frames and each.filename == frames[0].filename]
    line = error.lineno if isinstance(error, SyntaxError) else own[-1].lineno if own else None
    text = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())[:300]
    if isinstance(error, InputError):
        return text
    return (
        f"it raised {type(error).__name__}{f' on line {line}' if line else ''}{f': {text}' if text else ''}".rstrip(".")
        + "."
    )
