"""Weighing the options at a decision, for a review or for a hint."""

from typing import NamedTuple

import numpy as np

from ...simulated.games.engine import codes
from ...simulated.games.engine.table import Table
from ...simulated.games.network.loading import why_not
from ...simulated.games.setup import Setup
from .forks import Fork, Line
from .judges import HORIZON, NETWORK_RESOLUTION, ByNetwork, ByRollouts, Referee
from .options import Move
from .turns import Turn


class Option(NamedTuple):
    move: Move
    line: Line
    chances: np.ndarray


class Scales:
    """The judge that suits a game, and the spare table at which it works.

    `judge` is "network" or "rollouts", and `method` says more in a sentence or two.
    """

    def __init__(self, setup: Setup, real: Table, games: int, seed: int) -> None:
        reason = why_not(setup.game, len(setup.names))
        if not reason and setup.decks == "replace":
            reason = "the network's review needs cards that are drawn in order"
        self.judge = "rollouts" if reason else "network"
        self.fork = Fork(setup, real, "expert" if reason else "master", offering=bool(reason))
        self.referee: Referee = ByRollouts(self.fork, games, seed) if reason else ByNetwork(self.fork, setup.game)
        if reason:
            self.method = f"Judged by {games:,} rollouts of each option, with experts playing on, since {reason}."
            self.method += f" A chance may be off by {100 / games**0.5:.0f} points."
            if not setup.game.rules.end_after_rounds:
                self.method += f" After {HORIZON} more rounds, the richest counts as the winner."
        else:
            self.method = (
                "Judged by the network, which supposes that experts play on. "
                f"It cannot tell moves apart by less than {100 * NETWORK_RESOLUTION:.0f} points."
            )

    def option(self, turn: Turn, before: Line, move: Move, rest: Move = ()) -> Option:
        """The move with everyone's chance after it. `rest` has the others' answers to come, if those are known."""
        line = before.then(*move, *rest)
        if move[0][1:3] == (codes.ACCEPTS, 0):  # no better offer is counted on
            offer = next(each for each in reversed(before.answers) if each.question == codes.PROPOSES)
            if offer.a + 1 < codes.MOST_OFFERS:
                line = line.then(move[0]._replace(seat=offer.seat, question=codes.PROPOSES, trade=None))
        return Option(move, line, self.referee.chances(turn, line, with_throw=move[0].question == codes.IN_JAIL))

    def is_clearly_better(self, turn: Turn, one: Option, other: Option) -> bool:
        seat = one.move[0].seat
        return bool(
            one.chances[seat] - other.chances[seat] >= self.referee.resolution(turn, seat, one.line, other.line)
        )

    def best(self, turn: Turn, options: list[Option]) -> Option:
        """The stand-in's option, unless another is clearly better. To take the highest would be to count noise."""
        seat = options[0].move[0].seat
        better = [each for each in options[1:] if self.is_clearly_better(turn, each, options[0])]
        return max(better, key=lambda each: each.chances[seat], default=options[0])
