"""The expert, as users name it."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial
from numbers import Real
from types import MappingProxyType
from typing import Any, ClassVar

from .....files.bundled import EXPERT
from .....inputs import InputError, at, brief, choice, fields, mapping, text
from .....model.game import Game
from ....runtime.parts import Part
from ...engine import codes
from ..compiled import CompiledPlayer
from .settings import IDEAS, RANGES, Range

_PASSED_UP = (codes.LIFTS, codes.SELLS_CARD)  # it lifts as it builds, which is in the same turn


@cache
def _shipped() -> dict[str, dict[str, float]]:
    return json.loads(EXPERT.read_text(encoding="utf-8"))


def _within(allowed: Range, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not allowed.least <= float(value) <= allowed.most:
        raise InputError(f"expected a number from {allowed.least:g} to {allowed.most:g}, not {brief(value)}.")
    return float(value)


@dataclass(frozen=True, init=False)
class Expert(CompiledPlayer):
    """The player "expert", perhaps `without` some of its `ideas`, or with some of its tuned `settings` changed."""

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
        """Its numbers at a table of so many."""
        return dict(self.tuned[players > 2])

    def code(self) -> Any:
        from .answers import as_expert  # numba is slow to import, and exact work never needs it

        return as_expert

    def own_data(self, game: Game, players: int) -> Part:
        from .mind import mind_for

        return mind_for(game, self.settings(players), self.without)
