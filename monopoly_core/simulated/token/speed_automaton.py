"""The table of `automaton.py`, for a game with the Speed Die.

The throws are made ahead of time (see `tapes.py`), so every throw includes a face of the Speed Die. The nodes at which
that die is not thrown ignore the face.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ...model.game import Game, Move
from ...model.speed import BUS, MR_MONOPOLY, SPEED_FACES, THREE_OF_A_KIND
from ...model.speed_choices import chosen_steps, kind_of_choice, next_stops, white_throws
from .automaton import Automaton, Path, Row

# A node's stage: before the token first passes Go, after that, or at a card with Mr. Monopoly's move still to come.
OPENING, IN_USE, SECOND_MOVE_DUE = range(3)


class SpeedAutomaton(Automaton):
    """A throw is (the white total, whether they match, the third face, the white dice if there is a choice)."""

    stages = 3

    def throw_of(self, faces: Sequence[Any]) -> tuple[Any, ...]:
        dice, face = tuple(sorted(faces[:-1])), faces[-1]
        return *super().throw_of(dice), face, dice if kind_of_choice(dice, face) else ()

    def _throws(self) -> list[tuple[Any, ...]]:
        self._ways: Counter[tuple[Any, ...]] = Counter()
        for dice, times in white_throws(self.game).items():
            for face in SPEED_FACES:
                self._ways[self.throw_of((*dice, face))] += times
        return list(self._ways)

    def _throw_chances(self) -> np.ndarray:
        return np.array(list(self._ways.values())) / self._ways.total()

    def _roll_rows(self) -> dict[Any, Row]:
        self._stop_after = next_stops(self.game)
        onward = np.array([self._add(self._with_second_move(path, True)) for path in list(self._paths)])
        meets_him = np.array([face == MR_MONOPOLY for _, _, face, _ in self.throws])
        doubles = self._doubles & [kind_of_choice(dice, face) != THREE_OF_A_KIND for _, _, face, dice in self.throws]
        opening, in_use = super()._roll_rows(), {}
        for (place, streak, tries, *_), row in opening.items():
            if not self._is_trying(place, tries):
                steps = np.array([self._steps(place, streak, *throw) for throw in self.throws])
                row = self._roll_row(place, streak, tries, steps, doubles)
                row = row._replace(paths=np.where(meets_him, onward[row.paths], row.paths))
            in_use[place, streak, tries, False, IN_USE] = row
        return opening | in_use

    def _steps(self, place: int, streak: int, total: int, _: bool, face: Any, dice: tuple[int, ...]) -> int:
        if not dice:
            return total + (0 if face in (BUS, MR_MONOPOLY) else face)
        square = self.game.jail or 0 if place == self.size else place
        return chosen_steps(self.game, square, streak, dice, str(kind_of_choice(dice, face)))

    def _card_path(self, square: int, move: Move | None, stage: int) -> Path:
        path = super()._card_path(square, move, stage)
        return self._with_second_move(path, self.game.rules.chained_draws) if stage == SECOND_MOVE_DUE else path

    def _with_second_move(self, path: Path, may_draw: bool) -> Path:
        if path.draws:
            return path._replace(second_move_due=True)
        if (stop := self._stop_after[path.end]) is None:
            return path
        second = self._follow(stop, "mr_monopoly", path.laps + (stop < path.end), may_draw)
        return second._replace(landings=path.landings + second.landings)

    def _next_stages(self, stages: np.ndarray) -> np.ndarray:
        laps, due = np.array([(path.laps > 0, path.second_move_due) for path in self._paths]).T[:, self._path_of]
        return np.where(due, SECOND_MOVE_DUE, (stages != OPENING) | laps | (self._dice_laps > 0))


@lru_cache(maxsize=2)
def automaton_of(game: Game) -> Automaton:
    return SpeedAutomaton(game) if game.rules.speed_die else Automaton(game)
