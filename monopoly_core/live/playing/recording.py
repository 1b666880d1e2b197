"""Players whose answers are written down, so that a game can be played again even after the players have changed."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from numbers import Real
from typing import Any, TypeAlias

import numpy as np

from ...simulated.games.engine.codes import ACCEPTS, BIDS_FOR_BUILDING, NEVER
from ...simulated.games.players.answering import fresh_copy, shared_by_its_class
from ...simulated.games.players.compiled import CompiledPlayer
from ...simulated.games.players.entrants import base_of, taken_over
from ...simulated.games.players.player import DECISIONS, Player
from ...simulated.games.players.view import View

# One seat's answers so far, under the name of each method of Player, and in the form that the method returns.
Answers: TypeAlias = dict[str, list[Any]]


class Recorded(Player):
    """Repeats its `answers`. When they run out, `player` answers, and that is added to them.

    A player that `follows` is also asked the questions that have an answer already, so that it remembers the game.
    """

    def __init__(self, player: Player, answers: Answers, follows: bool) -> None:
        self.name, self.habits = player.name, player.habits
        self._player, self._answers, self._follows, self._asked = player, answers, follows, Counter[str]()

    def __deepcopy__(self, memo: Any) -> "Recorded":
        """The copy that each game gets starts at the first answer, and adds to the same lists."""
        return type(self)(fresh_copy(self._player, shared_by_its_class(self._player)), self._answers, self._follows)

    def answer(self, decision: str, view: View, *about: Any) -> Any:
        given, number = self._answers[decision], self._asked[decision]
        self._asked[decision] += 1
        if number == len(given):
            given.append(plain(self._ask(decision, view, about)))
        elif self._follows:
            with suppress(Exception):  # a player that has changed may now fail where it once answered
                self._ask(decision, view, about)
        return given[number]

    def _ask(self, decision: str, view: View, about: tuple[Any, ...]) -> Any:
        if decision == "accepts" and ACCEPTS not in taken_over(self._player):
            return view.usual("accepts")  # habits judge the whole of a trade among several, and not one part
        return getattr(self._player, decision)(view, *about)


def recorded(player: Player, answers: Answers, follows: bool) -> Player:
    """A Recorded player with a method for each decision that `answers` has a list for."""

    def method(decision: str) -> Callable[..., Any]:
        return lambda self, view, *about: self.answer(decision, view, *about)

    return type("Recorded", (Recorded,), {each: method(each) for each in answers})(player, answers, follows)


def no_answers(player: Player) -> Answers:
    """Buildings are auctioned only if someone may bid, so that decision is left out for a player who never does."""
    base = base_of(player)
    bids = BIDS_FOR_BUILDING in (*taken_over(player), *(base.questions if isinstance(base, CompiledPlayer) else ()))
    return {name: [] for question, name in enumerate(DECISIONS) if bids or question != BIDS_FOR_BUILDING}


def copied(answers: Iterable[Answers]) -> list[Answers]:
    return [{decision: given[:] for decision, given in each.items()} for each in answers]


def plain(answer: Any) -> Any:
    """An answer as JSON holds it. One that JSON cannot hold becomes a text, which is just as illegal."""
    if answer is None or type(answer) in (bool, int):
        return answer
    if isinstance(answer, np.generic | np.ndarray):
        return plain(answer.tolist())
    if isinstance(answer, Real) and answer == answer:  # NaN is unequal to itself
        return max(-NEVER, min(float(answer), NEVER))
    if isinstance(answer, Mapping):
        return {str(getattr(who, "name", who)): plain(gifts) for who, gifts in answer.items()}
    if isinstance(answer, Iterable) and not isinstance(answer, str):
        return list(map(plain, answer))
    return str(answer)
