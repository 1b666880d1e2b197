"""The rounds of training. Each plays fresh games, learns from them once, and is saved for resuming."""

import sys
from concurrent.futures import Executor
from functools import partial
from pathlib import Path

import numpy as np

from monopoly_core.files.writing import replacing
from monopoly_core.inputs import InputError
from monopoly_core.simulated.games.network.loading import Matrices

from .fitting import Learner, first_weights
from .lessons import lessons_from

TABLES = (2, 2, 3, 3, 4, 4, 4, 4, 5, 5, 6, 6)  # the players in each job of a round
_FIRST_RATE, _LAST_RATE = 0.003, 0.00005
_FIRST_CARRY, _LAST_CARRY = 0.85, 0.6  # the better the network, the more an estimate leans on it, and the less on dice


def train(rounds: int, first_seed: int, journal: Path, pool: Executor) -> tuple[Matrices, int]:
    """Returns the weights, and the number of games that they learnt from."""
    learner, done, games = _resumed(journal, rounds, first_seed)
    for number in range(done, rounds):
        seeds = first_seed + number * len(TABLES) + np.arange(len(TABLES))
        left = 1 - number / rounds
        carry, rate = _LAST_CARRY + left * (_FIRST_CARRY - _LAST_CARRY), _LAST_RATE + left * (_FIRST_RATE - _LAST_RATE)
        played = list(pool.map(partial(lessons_from, learner.weights(), carry), TABLES, seeds.tolist()))
        games += sum(count for count, _ in played)
        error = learner.learn([each for _, lessons in played for each in lessons], rate, np.random.default_rng(seeds))
        with replacing(journal) as draft, draft.open("wb") as file:
            np.savez(file, allow_pickle=False, run=[rounds, first_seed, number + 1, games], **learner.state)
        print(f"Round {number + 1}/{rounds}: {100 * error:.2f} points from the estimates", file=sys.stderr)
    return learner.weights(), games


def _resumed(journal: Path, rounds: int, first_seed: int) -> tuple[Learner, int, int]:
    learner = Learner(first_weights(np.random.default_rng(first_seed)))
    if not journal.exists():
        return learner, 0, 0
    with np.load(journal) as saved:
        *plan, done, games = saved["run"].tolist()
        if plan != [rounds, first_seed]:
            raise InputError(f"{journal} is from a run with other --rounds or another --seed. Name another --journal.")
        learner.state = {name: saved[name] for name in learner.state}
    return learner, done, games
