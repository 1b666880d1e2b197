"""A *lesson* is some thousands of positions from self-play, with the chances that the network should have given."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

import monopoly_core as mc
from monopoly_core.simulated.games.driver import Match, prepare
from monopoly_core.simulated.games.engine.games import advance
from monopoly_core.simulated.games.fixtures import Fixtures
from monopoly_core.simulated.games.network.layout import INPUTS, MOST_ACTIVE, aligned
from monopoly_core.simulated.games.network.loading import Matrices, network_with
from monopoly_core.simulated.games.setup import make_setup
from monopoly_core.simulated.runtime.parts import write

from .self_play import Row, School, study

_STRANGERS = ("balanced", "bold", "cautious", "loner", "loner", "friedman", "expert")
_NO_STOP = np.zeros(1, np.uint8)


class Lesson(NamedTuple):
    """Every position has `players` rows in a row, one for each player who is still in the game."""

    players: int
    inputs: sparse.csr_array
    chances: np.ndarray


@cache
def _game() -> mc.Game:
    return mc.load("us")


def _match(players: int, seed: int, strategy: Any) -> Match:
    setup = make_setup(_game(), players, strategy, 10**6, None, "cycle", {})
    prepare(setup.strategies)
    return Match(Fixtures(setup, seed, 0, setup.strategies))


@contextmanager
def _classroom(weights: Matrices, players: int, seed: int) -> Iterator[tuple[Match, School]]:
    """A table at which random strangers begin each game, and an expert plays on in every seat."""
    lineup = np.random.default_rng(seed).choice(_STRANGERS, players).tolist()
    network, school = network_with(_game(), weights), aligned(School)
    with closing(_match(players, seed, lineup)) as match, closing(_match(players, seed, "expert")) as experts:
        match.begin(0)
        experts.begin(0)
        for seat in range(players):
            school.strangers[seat], school.experts[seat] = match.table.chairs[seat], experts.table.chairs[seat]
        write(school, network=network.location, advance=advance.address)
        yield match, school


def _play(match: Match, school: School, game: int) -> bool:
    match.begin(game)
    write(match.table, interrupters=1, building_bidders=1)
    return bool(study(match.table.address, school.location, _NO_STOP.ctypes.data, 0, 0, 0))


def lessons_from(weights: Matrices, carry: float, players: int, seed: int) -> tuple[int, list[Lesson]]:
    """Play until the school is full. Returns the number of games, and a lesson for each number of survivors."""
    with _classroom(weights, players, seed) as (match, school):
        school.carry, games = carry, 1
        while _play(match, school, games - 1):
            games += 1
    rows = np.frombuffer(school.rows, np.dtype(Row))[: school.count]  # type: ignore[call-overload]
    counts = rows["inputs"]["count"].astype(np.int32)
    is_used, ends = np.arange(MOST_ACTIVE) < counts[:, None], np.append(0, counts.cumsum()).astype(np.int32)
    values, numbers = rows["inputs"]["values"][is_used], rows["inputs"]["numbers"][is_used].astype(np.int32)
    inputs = sparse.csr_array((values, numbers, ends), (len(rows), INPUTS))
    alive, chances = np.bincount(rows["position"])[rows["position"]], rows["estimate"].astype(np.float32)
    return games, [Lesson(n, inputs[alive == n], chances[alive == n].reshape(-1, n)) for n in np.unique(alive).tolist()]
