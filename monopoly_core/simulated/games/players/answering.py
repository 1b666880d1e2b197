"""A Python player's side of the engine's questions. It runs wherever the player does, and needs no compiled code."""

import copy
from collections.abc import Callable
from random import Random
from typing import Any

from ....inputs import InputError, brief, choice
from ..engine import codes
from ..trades import trade_in
from .decisions import KINDS
from .entrants import in_words
from .player import DECISIONS, Player
from .view import View, Window


class Answerer:
    """Turns the engine's questions into calls of one player's methods, and the results back into numbers."""

    def __init__(self, player: Player, window: Window, seat: int) -> None:
        self._original, self._window, self._seat = player, window, seat
        self._decisions = [KINDS[question](window, seat) for question in range(codes.QUESTIONS)]
        self._view = View(window, seat, self._usual, self._generator, self._refusals)
        self._shared = shared_by_its_class(player)
        self._asked = (codes.NOBODY, 0, 0)

    def answer(self, question: int, a: int, b: int, new_game: str) -> int | str:
        """The answer as the engine takes it, or else what went wrong.

        With a game's first question, `new_game` is the seed of the player's own random numbers.
        """
        decision, self._asked = self._decisions[question], (question, a, b)
        try:
            if new_game:
                self._begin(new_game)
            answer = getattr(self._player, DECISIONS[question])(self._view, *decision.arguments(a, b))
            return _explained(decision.coded, answer, a, b)
        except BaseException as error:  # even sys.exit() only ends this player's game
            return in_words(error)

    def _begin(self, seed: str) -> None:
        self._seed, self._player = seed, fresh_copy(self._original, self._shared)
        self._random: Random | None = None

    def _usual(self, name: str, *arguments: Any) -> Any:
        """What the player's fallback strategy, `Player.habits`, would answer."""
        question = DECISIONS.index(choice(name, DECISIONS, "decision"))
        decision, table = self._decisions[question], self._window.table
        if question in (codes.MOVES, codes.BIDS_FOR_BUILDING) and question != self._asked[0]:
            raise InputError(f"the usual answer to `{name}` is known only while that is being asked.")
        on_the_table = trade_in(table.offer) if question in (codes.PROPOSES, codes.ACCEPTS) else None
        try:
            a, b = decision.numbers(*arguments) or (self._asked[1:] if question == self._asked[0] else (0, 0))
            return decision.worded(self._window.consult(codes.USUAL, self._seat, question, a, b), a, b)
        finally:
            if on_the_table:
                on_the_table.write(table.offer)

    def _generator(self) -> Random:
        self._random = self._random or Random(f"{self._seed}/{self._seat}")
        return self._random

    def _refusals(self) -> int:
        return self._asked[1] if self._asked[0] == codes.PROPOSES else 0


def _explained(coded: Callable[[Any, int, int], int], answer: Any, a: int, b: int) -> int:
    try:
        return coded(answer, a, b)
    except InputError as error:
        raise InputError(f"it answered {brief(answer)}: {error}") from None


def fresh_copy(player: Player, shared: list[str]) -> Player:
    """A player for one game, with copies of its own of what is `shared_by_its_class`."""
    fresh = copy.deepcopy(player)
    for name in shared:
        vars(fresh)[name] = copy.deepcopy(getattr(fresh, name))
    return fresh


def shared_by_its_class(player: Player) -> list[str]:
    """A list that is made in the class's body would be shared by all the games of one process, unless it is copied."""
    kinds = type(player).__mro__[: type(player).__mro__.index(Player)]
    names = {name for kind in kinds for name, member in vars(kind).items() if isinstance(member, list | dict | set)}
    return sorted(name for name in names - set(vars(player)) if not name.startswith("__"))
