"""Going through a game, and putting each change in the chances down to luck or to a decision."""

from contextlib import closing
from typing import Any

import numpy as np

from ...inputs import InputError
from ...simulated.games.driver import Stepper
from ...simulated.games.engine import codes
from ...simulated.games.replay import Replay, why_it_differs
from .forks import Line
from .options import Decision, course_of
from .reasons import reason_for
from .turns import Turn, turns_of
from .verdicts import Verdict, verdict_on, verdicts_on_auction, verdicts_on_haggling
from .weighing import Scales
from .wording import DECISIONS, Wording, standing_after, standing_in


class Accounts:
    """All that a review finds. `luck`, `lost` and `gained` are totals by seat, and the lists hold rows of tables."""

    def __init__(self, replay: Replay, games: int, seed: int) -> None:
        recipe, names, told = replay.recipe, replay.players, replay.log["cash"].tolist()
        self.luck, self.lost, self.gained = np.zeros((3, len(names)))
        self.chances, self.moves, self.throws = list[np.ndarray](), list[tuple[Any, ...]](), list[tuple[Any, ...]]()
        self._missed = dict[tuple[int, frozenset[int]], tuple[Turn, Verdict]]()
        self._words = Wording(recipe.setup.game, names)
        with closing(Stepper(*recipe)) as game:
            game.start()
            self.scales = Scales(recipe.setup, game.table, games, seed)
            for turn in turns_of(game):
                if (turn.cash[turn.seat], game.goes_on) != (told[turn.number - 1], turn.number < len(told)):
                    raise InputError(f"this game cannot be reviewed: {why_it_differs(recipe.setup)}")
                with self.scales.fork.guarded():
                    self._review(self.scales.fork.in_full(turn), game)
        with self.scales.fork.guarded():
            for missed in self._missed.values():
                self._charge(*missed)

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
        """What is left of a player's change, beside its own mistake, is the others' doing. If nobody else had a say,
        it is the judge's surprise at the best move, and stays unexplained.
        """
        before, answers = decision
        referee, (seat, question, *_) = self.scales.referee, answers[0]
        if any(each.given < 0 for each in answers):
            place = next(place for place, each in enumerate(answers) if each.given < 0)
            verdicts = list(verdict_on(self.scales, turn, before.then(*answers[:place]), (answers[place],)))
        elif question == codes.PROPOSES:
            verdicts = [
                each for each in verdicts_on_haggling(self.scales, turn, decision) if not self._puts_aside(turn, each)
            ]
        elif answers[-1].question == codes.BIDS:
            verdicts = list(verdicts_on_auction(self.scales, turn, decision))
        else:
            verdicts = list(verdict_on(self.scales, turn, before, answers))
        deciders = {each.seat for each in answers}
        if not verdicts and len(deciders) == 1:
            return
        lost_before = self.lost.copy()
        for verdict in verdicts:
            self._charge(turn, verdict)
        after, earlier = (
            referee.chances(turn, each, question == codes.IN_JAIL) for each in (before.then(*answers), before)
        )
        gains = after - earlier + self.lost - lost_before
        gains[seat] *= len(deciders) > 1
        self.gained += gains

    def _puts_aside(self, turn: Turn, verdict: Verdict) -> bool:
        """Keep a trade that was missed for the end, when only the dearest miss for the same groups is charged.

        The network may fail to foresee a trade, and would then charge its whole worth on every turn.
        """
        seat, _, given, _, _, trade, _ = verdict.best.move[0]
        if self.scales.judge != "network" or not (trade and given == 1 and verdict.played.move[0].given == 0):
            return False
        squares = self.scales.fork.table.board.squares
        wanted = seat, frozenset(squares[square].set for square, taker in trade.transfers if taker == seat)
        if wanted not in self._missed or verdict.cost > self._missed[wanted][1].cost:
            self._missed[wanted] = turn, verdict
        return True

    def _charge(self, turn: Turn, verdict: Verdict) -> None:
        self.lost[verdict.seat] += verdict.cost
        if self.scales.is_clearly_better(turn, verdict.best, verdict.played):
            self._list(turn, verdict)

    def _list(self, turn: Turn, verdict: Verdict) -> None:
        fork, words, (state, played, best) = self.scales.fork, self._words, verdict
        now, outcomes = (
            standing_in(fork, state, played.move[0]),
            [standing_after(fork, turn, each.line) for each in (played, best)],
        )
        done, better = words.move(now, played.move, outcomes[0]), words.move(now, best.move, outcomes[1])
        if best.move[0].question == codes.BUYS != played.move[0].question:
            done = f"decline, and then {done}"
        about = turn.number, turn.round, words.names[verdict.seat], DECISIONS[best.move[0].question]
        self.moves.append(
            (*about, done, better, verdict.cost, reason_for(words, played.move, best.move, now, *outcomes))
        )
