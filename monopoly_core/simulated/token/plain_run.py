"""Running the plain simulator for one job, which is one share of a simulation's rolls."""

import random
from collections.abc import Iterator
from itertools import islice

import numpy as np

from ...model.game import CAUSES
from .plain import Player, Roll, drawn_cards, thrown_dice
from .plan import Plan
from .results import Tally


def generator_for(plan: Plan, job: int) -> random.Random:
    return random.Random(f"{plan.seed} {job}")


def play_game(plan: Plan, length: int, generator: random.Random, start: int = 0) -> Iterator[Roll]:
    """The counted rolls of one game, in which the token begins on the place numbered `start`."""
    game = plan.game
    player = Player(game, {deck.name: drawn_cards(deck, plan.decks, generator) for deck in game.decks})
    player.put_on(start)
    rolls = map(player.roll, plan.script or thrown_dice(game, generator))
    uncounted = generator.randint(plan.warm_up, 2 * plan.warm_up)
    return _first_turns(rolls, length) if plan.in_turns else islice(rolls, uncounted, uncounted + length)


def _first_turns(rolls: Iterator[Roll], turns: int) -> Iterator[Roll]:
    while turns:
        yield (roll := next(rolls))
        turns -= roll.ends_turn


def run_job(plan: Plan, job: int, stop: np.ndarray) -> Tally:
    tally, generator = Tally.empty(plan.game), generator_for(plan, job)
    lowest_total = plan.game.rules.dice.totals[0]
    for games, length, longer in plan.batches(job):
        rests = np.zeros_like(tally.rests)
        for roll in (roll for game in range(games) for roll in play_game(plan, length + (game < longer), generator)):
            if stop[0]:
                return tally
            rests[roll.rest] += 1
            tally.totals[sum(roll.faces[: len(plan.game.rules.dice.faces)]) - lowest_total] += 1
            tally.laps += roll.laps
            tally.turns += roll.ends_turn
            for place, cause in roll.landings:
                tally.landings[place, CAUSES.index(cause)] += 1
        tally.add_batches(games, rests[None])
    return tally
