"""A game in progress, which is saved after each move."""

from pathlib import Path

from ...inputs import InputError, at
from ...simulated.games.players.player import DECISIONS
from ...simulated.runtime.jobs import chosen_seed
from . import saved
from .lineup import Lineup
from .moments import History, Moment, Plan, play_on
from .recording import no_answers


class Sitting:
    """Goes on with the game in the file at `path`, or else begins one. Nothing is written before the first move.

    `seen` is how far the story had come at the person's last move, as a number of whole turns and of further events.
    `notice` says what has happened to the file, if the person should know.
    """

    def __init__(self, lineup: Lineup, path: Path) -> None:
        self.lineup, self.file, self._path = lineup, str(path), path.absolute()
        self.pauses, self.notice = False, ""
        if contents := saved.read(path):
            self._resume(contents)
            self.notice = f"This game is resumed from {self.file}."
        else:
            self._begin()

    @property
    def is_over(self) -> bool:
        return self.resigned or self.moment.question is None

    def move(self, plan: Plan) -> None:
        self._require_own_file()
        moment = play_on(self.lineup, self.moment.history, plan, self.pauses)
        for fault in (each for each in moment.history.faults if each.seat == self.lineup.seat):
            raise InputError(f"that move is against the rules: {fault.problem}")
        self.seen = len(self.moment.turns) - 1, len(self.moment.turns[-1].events)
        self.moment: Moment = moment
        self._save()

    def resign(self) -> None:
        self._require_own_file()
        self.resigned = True
        self._save()

    def begin_again(self) -> None:
        self._require_own_file()
        self.notice = f"The last game is kept as {saved.set_aside(self._path).name}." if self._path.exists() else ""
        self._begin()

    def _begin(self) -> None:
        answers = [no_answers(each) for each in self.lineup.players]
        answers[self.lineup.seat] = {decision: [] for decision in DECISIONS}
        self.moment = play_on(self.lineup, History(chosen_seed(self.lineup.seed), answers), {}, self.pauses)
        self.resigned, self.seen = False, (0, 0)
        self._on_disk: saved.Contents | None = None

    def _resume(self, contents: saved.Contents) -> None:
        with at(self.file):
            self.moment = saved.moment_in(contents, self.lineup)
        self.resigned, self.pauses, self._on_disk = contents["resigned"], contents["pauses"], contents
        self.seen = max(0, len(self.moment.turns) - len(self.lineup.players)), 0

    def _require_own_file(self) -> None:
        """Another cell, or another notebook, may have written it since."""
        contents = saved.read(self._path)
        if contents and contents != self._on_disk:
            self._resume(contents)
            raise InputError(f"{self.file} was played on elsewhere, so your move was not made. This is its game now.")

    def _save(self) -> None:
        contents = saved.contents_of(self.moment, self.resigned, self.pauses)
        try:
            saved.write(self._path, contents)
            self._on_disk, self.notice = contents, ""
        except InputError as error:
            self.notice = f"The game is not saved. {error}"
