"""`Expert`, the class by which users choose the expert player and change its settings."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from numbers import Real
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from .....files.bundled import EXPERT
from .....inputs import InputError, at, brief, choice, fields, mapping, text
from .....model.game import Game
from ....runtime.parts import Part
from ...engine import codes
from ..compiled import CompiledPlayer
from .settings import IDEAS, RANGES, Range

if TYPE_CHECKING:
    from ....runtime.linking import Callback

_PASSED_UP = (codes.LIFTS, codes.SELLS_CARD)  # never asked: it sells no card, and lifts mortgages as it builds


@cache
def _shipped() -> dict[str, dict[str, float]]:
    return json.loads(EXPERT.read_text(encoding="utf-8"))


def _within(allowed: Range, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not allowed.least <= float(value) <= allowed.most:
        raise InputError(f"expected a number from {allowed.least:g} to {allowed.most:g}, not {brief(value)}.")
    return float(value)


@dataclass(frozen=True, init=False)
class Expert(CompiledPlayer):
    """A strong player, which judges deeds, buildings and trades by the exact landing odds.

    `strategy="expert"` is short for `strategy=Expert()`. Make one yourself to switch off an idea or change a setting.

    Args:
        name: What the player is called in results. By default the name says whether it was changed.
        without: One of the keys of `ideas`, or a list of them, to switch off.
        settings: `{setting: number}`, to take the place of tuned numbers. The method `settings` lists them.

    Attributes:
        name: What the player is called in results.
        without: The ideas that are switched off, in alphabetical order.
        tuned: The settings as pairs of name and number, for two players and for more. `settings` reads them.
        ideas: `{idea: a sentence that says what it does}`, for all that can be switched off.

    Example:
        >>> import monopoly_core as mc
        >>> mc.Expert.ideas["timing"]
        'It builds more readily when rivals are about to arrive'
        >>> mc.Expert(without="timing")
        <Expert 'expert without timing'>
        >>> played = mc.play(mc.load("us"), strategy=[mc.Expert(), "balanced"], games=200, seed=1)
        >>> print(played.win_rates.loc["Seat 0", "low"] > 0.6)  # clearly more than its fair half
        True
    """

    name: str = "expert"
    without: tuple[str, ...] = ()
    tuned: tuple[tuple[tuple[str, float], ...], ...] = ()  # for two players, and for more

    ideas: ClassVar[Mapping[str, str]] = MappingProxyType(IDEAS)
    questions = tuple(each for each in range(codes.QUESTIONS) if each not in _PASSED_UP)

    def __init__(
        self, name: str = "", *, without: str | Iterable[str] = (), settings: Mapping[str, float] | None = None
    ) -> None:
        named = without if isinstance(without, Iterable) and not isinstance(without, str) else [without]
        off = tuple(sorted({choice(each, IDEAS, "idea") for each in named}))
        with at("settings"):
            readers: dict[str, Any] = {key: partial(_within, each) for key, each in RANGES.items()}
            changes = fields(mapping(settings or {}), readers, "setting")
        usual = f"expert without {', '.join(off)}" if off else "custom expert" if changes else "expert"
        tuned = tuple(tuple((_shipped()[table] | changes).items()) for table in ("two", "more"))
        vars(self).update(name=text(name or usual), without=off, tuned=tuned)

    def __repr__(self) -> str:
        return f"<Expert {self.name!r}>"

    def settings(self, players: int = 4) -> dict[str, float]:
        """Give the tuned numbers by which this expert plays.

        Args:
            players: The number of players in the game. There is one set of numbers for two players, and one for more.

        Returns:
            A dict of `{setting: number}`. Amounts of money are in units of the board's median price.

        Example:
            >>> import monopoly_core as mc
            >>> mc.Expert(settings={"horizon": 20}).settings(players=2)["horizon"]
            20.0
        """
        return dict(self.tuned[players > 2])

    def code(self) -> "Callback":
        """For the engine only. Give the compiled function that takes the expert's decisions."""
        from .answers import as_expert  # numba is slow to import, and exact work never needs it

        return as_expert

    def own_data(self, game: Game, players: int) -> Part:
        """For the engine only. Give the odds and settings that the expert reads in `game` among so many `players`."""
        from .mind import mind_for

        return mind_for(game, self.settings(players), self.without)
