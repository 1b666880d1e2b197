"""Going through a game, and putting each change in the chances down to luck or to a decision."""

from contextlib import closing
from typing import Any

import numpy as np

from ...inputs import InputError
from ...simulated.games.driver import Stepper
from ...simulated.games.engine import codes
from ...simulated.games.replay import Replay, why_it_differs
from .forks import Line
from .options import Decision, Move, choice_after, course_of, gist
from .reasons import reason_for
from .turns import Turn, turns_of
from .weighing import Option, Scales
from .wording import DECISIONS, Wording, standing_after, standing_in


class Accounts:
    """All that a review finds. `luck`, `lost` and `gained` are totals by seat, and the lists hold rows of tables."""

    def __init__(self, replay: Replay, games: int, seed: int) -> None:
        recipe, names, told = replay.recipe, replay.players, replay.log["cash"].tolist()
        self.luck, self.lost, self.gained = np.zeros((3, len(names)))
        self.chances, self.moves, self.throws = list[np.ndarray](), list[tuple[Any, ...]](), list[tuple[Any, ...]]()
        self._words = Wording(recipe.setup.game, names)
        with closing(Stepper(*recipe)) as game:
            game.start()
            self.scales = Scales(recipe.setup, game.table, games, seed)
            for turn in turns_of(game):
                if (turn.cash[turn.seat], game.goes_on) != (told[turn.number - 1], turn.number < len(told)):
                    raise InputError(f"this game cannot be reviewed: {why_it_differs(recipe.setup)}")
                with self.scales.fork.guarded():
                    self._review(self.scales.fork.in_full(turn), game)

    def _review(self, turn: Turn, game: Stepper) -> None:
        scales, play = self.scales, game.table.play
        self.chances.append(scales.referee.before(turn))
        for step in course_of(turn):
            if isinstance(step, Decision):
                self._decision(turn, step)
            else:
                after = scales.referee.chances(turn, Line(step.answers, step.chances + 1))
                luck = after - scales.referee.chances(turn, step, with_throw=True)
                self._note_luck(turn, self._words.chance(turn.events[turn.chances[step.chances] :]), luck)
        if not game.goes_on:
            last = scales.referee.chances(turn, Line(turn.answers, len(turn.chances)))
            self.chances.append((np.arange(play.players) == play.winner).astype(float) if play.over else last)
            if (self.chances[-1] != last).any():
                self._note_luck(turn, "ends the game in a tie, which chance settles", self.chances[-1] - last)

    def _note_luck(self, turn: Turn, story: str, luck: np.ndarray) -> None:
        self.luck += luck
        self.throws.append((turn.number, turn.round, self._words.names[turn.seat], story, luck[turn.seat]))

    def _decision(self, turn: Turn, decision: Decision) -> None:
        before, answers = decision
        if answers[0].question != codes.BIDS:
            if judged := self._judged(turn, before, answers):
                played, best = judged
                self._charge(played, best)
                self.gained += np.where(np.arange(len(self.lost)) == answers[0].seat, 0, played.chances - best.chances)
            return
        # Each bid is judged against the others' real bids. What is left of a bidder's change is the others' doing.
        lost_before, referee = self.lost.copy(), self.scales.referee
        for place, bid in enumerate(answers):
            if judged := self._judged(turn, before.then(*answers[:place]), (bid,), answers[place + 1 :]):
                self._charge(*judged)
        change = referee.chances(turn, before.then(*answers)) - referee.chances(turn, before)
        self.gained += change + self.lost - lost_before

    def _charge(self, played: Option, best: Option) -> None:
        seat = played.move[0].seat
        self.lost[seat] += best.chances[seat] - played.chances[seat]

    def _judged(self, turn: Turn, before: Line, move: Move, rest: Move = ()) -> tuple[Option, Option] | None:
        """The move that was played and the best one, unless there was no other. A clear mistake is listed."""
        scales, fork, seat = self.scales, self.scales.fork, move[0].seat
        state, moves = choice_after(fork, turn, before)
        if [gist(each) for each in moves] == [gist(move)]:
            return None
        played = scales.option(turn, before, move, rest)
        options = [played if gist(each) == gist(move) else scales.option(turn, before, each, rest) for each in moves]
        best = scales.best(turn, options)
        if scales.is_clearly_better(turn, best, played):
            words, now = self._words, standing_in(fork, state, move[0])
            said = [words.move(now, each.move) for each in (played, best)]
            outcomes = [standing_after(fork, turn, each.line) for each in (played, best)]
            cost, reason = best.chances[seat] - played.chances[seat], reason_for(words, move, best.move, now, *outcomes)
            about = turn.number, turn.round, words.names[seat], DECISIONS[move[0].question]
            self.moves.append((*about, *said, cost, reason))
        return played, best
