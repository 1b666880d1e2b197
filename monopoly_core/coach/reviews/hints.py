"""The options at one question of a game, each with its chance and its words: what a hint is made of."""

from contextlib import closing
from typing import NamedTuple

from ...simulated.games.driver import Stepper
from ...simulated.games.replay import Recipe
from .forks import Line
from .options import Move, choice_after
from .reasons import reason_for
from .turns import Turn, turns_of
from .weighing import Scales
from .wording import Wording, standing_after, standing_in


class Hint(NamedTuple):
    words: str
    chance: float
    move: Move  # the answers as the engine takes them. Building is a step for each answer, and ends with 0
    drawback: str  # why the first option is better, or "" if it is not clearly so


def hints(recipe: Recipe, seat: int, asked: int, games: int = 1000) -> tuple[list[Hint], str]:
    """The options of a player who has been asked so many questions, at its next one, and a sentence on the judge.

    The first option is the one that a review would hold the player to. The recipe's players must be able to finish that
    turn, but what they answer from that question on does not count. `games` is for a judge that plays rollouts.
    """
    with closing(Stepper(*recipe)) as game:
        game.start()
        scales = Scales(recipe.setup, game.table, games, 0)
        for turn in turns_of(game):
            own = [each for each in turn.answers if each.seat == seat]
            if asked < len(own):
                with scales.fork.guarded():
                    turn = scales.fork.in_full(turn)
                    place = next(place for place, each in enumerate(turn.answers) if each is own[asked])
                    line = Line(turn.answers[:place], sum(each < own[asked].after for each in turn.chances))
                    return _hints_after(
                        scales, Wording(recipe.setup.game, recipe.setup.names), turn, line
                    ), scales.method
            asked -= len(own)
    raise ValueError("the game ends before that question.")


def _hints_after(scales: Scales, words: Wording, turn: Turn, line: Line) -> list[Hint]:
    fork = scales.fork
    state, moves = choice_after(fork, turn, line)
    options, seat, now = (
        [scales.option(turn, line, each) for each in moves],
        moves[0][0].seat,
        standing_in(fork, state, moves[0][0]),
    )
    best, found = scales.best(turn, options), list[Hint]()
    for each in sorted(options, key=lambda each: (each is not best, -each.chances[seat])):
        outcomes = [standing_after(fork, turn, option.line) for option in (each, best)]
        is_worse = scales.is_clearly_better(turn, best, each)
        drawback = reason_for(words, each.move, best.move, now, *outcomes) if is_worse else ""
        found.append(Hint(words.move(now, each.move, outcomes[0]), float(each.chances[seat]), each.move, drawback))
    return found
