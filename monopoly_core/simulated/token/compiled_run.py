"""Carrying out one job of a plan with the compiled kernel."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import prod
from typing import Any

import numpy as np

from ...model.speed import SPEED_FACES
from ..runtime.compiling import unshared
from ..runtime.generator import stream
from . import tapes
from .automaton import Automaton
from .kernel import Walk, play_batches, play_turns
from .plan import Plan, Script
from .results import Tally
from .speed_automaton import automaton_of

_MOST_LISTED_THROWS = 10_000
_MOST_PAIRED = 64
_MODES = {"reshuffle": tapes.RESHUFFLE, "cycle": tapes.CYCLE}


def run_job(plan: Plan, job: int, stop: np.ndarray) -> Tally:
    automaton = automaton_of(plan.game)
    sources = _sources(plan, automaton)
    batches = np.array(plan.batches(job), np.int64)
    walk = Walk(
        edges=automaton.edges,
        rests=automaton.rests,
        nodes=unshared(np.zeros(tapes.LANES, np.uint64)),
        left=unshared(np.zeros(tapes.LANES, np.int64)),
        counts=np.zeros(len(automaton.edges), np.int64),
        uncounted=np.zeros(len(automaton.edges), np.int64),
        rests_so_far=np.zeros((len(batches), len(plan.game.places) + 1), np.int64),
        stop=np.require(stop, requirements="W"),  # Dask may hand it over read-only, which numba takes for a new type
    )
    blank = tapes.blank_tapes(sources, stream(plan.seed, job))
    if plan.in_turns:
        play_turns(batches, automaton.ends_turn, walk, blank, sources)
    else:
        play_batches(batches, plan.warm_up, walk, blank, sources)
    tally = Tally.empty(plan.game)
    tally.add_batches(int(batches[:, 0].sum()), np.diff(walk.rests_so_far[:, :-1], axis=0, prepend=0))
    automaton.fold(walk.counts, tally)
    return tally


def _sources(plan: Plan, automaton: Automaton) -> tapes.Sources:
    dice = plan.game.rules.dice
    modes, piles = zip(_dice_source(automaton, plan.script), *_deck_sources(plan), strict=True)
    faces = np.zeros((len(dice.faces), max(map(len, dice.faces))), np.int64)
    for row, die in zip(faces, dice.faces, strict=True):
        row[: len(die)] = die
    return tapes.Sources(
        symbols=np.concatenate(piles).astype(np.uint16),
        starts=np.cumsum([0, *map(len, piles)], dtype=np.int64),
        modes=np.array(modes, np.int64),
        faces=faces,
        sides=np.array([len(die) for die in dice.faces], np.int64),
        lowest_total=dice.totals[0],
    )


@lru_cache(maxsize=2)
def _dice_source(automaton: Automaton, script: Script | None) -> tuple[int, list[int]]:
    dice, symbol = automaton.game.rules.dice, {throw: number for number, throw in enumerate(automaton.throws)}

    def symbol_of(faces: Sequence[Any]) -> int:
        return symbol[automaton.throw_of(faces)]

    if script:
        return tapes.IN_ORDER, list(map(symbol_of, script))
    if automaton.game.rules.speed_die:
        return _with_replacement(list(map(symbol_of, product(*dice.faces, SPEED_FACES))))
    if len(dice.faces) == 1 or prod(map(len, dice.faces)) <= _MOST_LISTED_THROWS:
        return _with_replacement(list(map(symbol_of, product(*dice.faces))))
    return tapes.DIE_BY_DIE, [symbol.get((total, double), 0) for double in (False, True) for total in dice.totals]


def _deck_sources(plan: Plan) -> list[tuple[int, list[int]]]:
    sources = []
    for deck in plan.game.decks:
        pile = [number for number, card in enumerate(deck.cards) for _ in range(card.copies)]
        if plan.decks == "replace":
            sources.append(_with_replacement(pile))
        elif isinstance(plan.decks, str):
            sources.append((_MODES[plan.decks], pile))
        else:
            sources.append((tapes.IN_ORDER, [pile[position] for position in plan.decks[deck.name]]))
    return sources


def _with_replacement(symbols: list[int]) -> tuple[int, list[int]]:
    if len(symbols) > _MOST_PAIRED:
        return tapes.REPLACE, symbols
    return tapes.REPLACE_PAIRS, [symbol for pair in product(symbols, repeat=2) for symbol in pair]
