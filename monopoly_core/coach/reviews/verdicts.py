"""What each player's part in a decision cost it. Where several take part, the others' real answers stand."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...simulated.games.engine import codes
from .forks import Line
from .options import Decision, Move, choice_after, gist
from .turns import Turn
from .weighing import Option, Scales


class Verdict(NamedTuple):
    state: np.ndarray  # in which the player was asked
    played: Option
    best: Option

    @property
    def seat(self) -> int:
        return self.played.move[0].seat

    @property
    def cost(self) -> float:
        """It may be a little below 0, within the judge's noise."""
        return float(self.best.chances[self.seat] - self.played.chances[self.seat])


def verdict_on(
    scales: Scales, turn: Turn, before: Line, move: Move, rest: Move = (), also: Sequence[Option] = ()
) -> Iterator[Verdict]:
    """Nothing, if the player had no other option. `rest` has the others' answers that followed the move."""
    state, moves = choice_after(scales.fork, turn, before)
    if [gist(each) for each in moves] == [gist(move)] and not also:
        return
    played, is_bid = scales.option(turn, before, move, rest), move[0].question == codes.BIDS
    options = [
        played if gist(each) == gist(move) else scales.option(turn, before, each, rest if is_bid else ())
        for each in moves
    ]
    yield Verdict(state, played, scales.best(turn, [*options, *also, played]))


def verdicts_on_auction(scales: Scales, turn: Turn, decision: Decision) -> Iterator[Verdict]:
    """A player who declined the deed is judged on that and on its bid together."""
    before, answers = decision
    for place, answer in enumerate(answers):
        if answer.question == codes.BIDS:
            declined = answers[0][:2] == (answer.seat, codes.BUYS)
            buying = [scales.option(turn, before, (answers[0]._replace(given=1),))] if declined else []
            yield from verdict_on(scales, turn, before.then(*answers[:place]), (answer,), answers[place + 1 :], buying)


def verdicts_on_haggling(scales: Scales, turn: Turn, decision: Decision) -> Iterator[Verdict]:
    """Only the outcome counts. If there is a trade, each side is judged on it. If the offers were all refused, the
    partners are judged on the last. If there was no offer, the player is judged on the trade that it could have had.
    """
    before, answers = decision
    offers = [place for place, each in enumerate(answers) if each.question == codes.PROPOSES and each.given]
    last = offers[-1] if offers else 0
    replies = [place for place, each in enumerate(answers) if each.question == codes.ACCEPTS and place > last]
    refusals = [place for place in replies if answers[place].given != 1]
    if answers[last].given != 1 or (replies and not refusals):
        yield from verdict_on(scales, turn, before, (answers[last]._replace(a=0),), answers[last + 1 :])
    for place in refusals or replies:
        yield from verdict_on(scales, turn, before.then(*answers[:place]), (answers[place],))
