"""The dice, the rules of doubles and of jail, and from them the outcomes of a roll."""

from collections import Counter
from fractions import Fraction
from math import prod
from typing import NamedTuple

import numpy as np

from ..dice import Dice
from ..game import Game
from ..geometry import streaks
from .routes import all_routes, route_tables
from .tables import Movement, Outcomes, Routes, States, Throws, table_of

# By `jail_turns`: pay at once; try once, and pay on the next turn; or try on all three.
_TRIES_FOR_DOUBLES = {1: 0, 2: 1, 3: 3}


def plain_movement(game: Game) -> Movement:
    states, throws = _states(game), throws_of(game.rules.dice)
    routes, landings, draws = route_tables(all_routes(game))
    outcomes = branch_out(game, states, throw_the_dice(game, states, throws.steps, throws.is_double), routes)
    return Movement(states, throws, routes, landings, draws, outcomes)


def throws_of(dice: Dice) -> Throws:
    """The chance of each total, with and without doubles, by convolution."""
    ways = np.ones(1, dtype=object)
    for die in dice.faces:
        ways = np.convolve(ways, np.bincount(np.subtract(die, min(die))).astype(object))
    doubles: Counter[int] = Counter()
    if dice.can_double:
        for face in set(dice.faces[0]):
            doubles[face * len(dice.faces)] = prod(die.count(face) for die in dice.faces)
    everything = prod(map(len, dice.faces))
    rows = [
        (total, is_double, Fraction(number, everything), total)
        for total, all_ways in zip(dice.totals, ways, strict=True)
        for is_double, number in ((False, all_ways - doubles[total]), (True, doubles[total]))
        if number
    ]
    return table_of(Throws, rows)


def _states(game: Game) -> States:
    """No token rests on a square that moves it, except on square 0 at the start."""
    rows, in_jail, counts = [], len(game.squares), range(streaks(game))
    for number, square in enumerate(game.squares):
        if not square.move:
            rows += [(number, doubles, 0) for doubles in counts]
        elif number == 0:
            rows.append((0, 0, 0))
    if game.jail is not None:
        rows += [(in_jail, 0, tries) for tries in range(game.rules.jail_turns)]
        if not game.rules.jail_ends_turn:
            rows += [(in_jail, doubles, 0) for doubles in counts[1:]]
    return table_of(States, [(*row, False) for row in rows])


class _Thrown(NamedTuple):
    """What the dice alone settle. Each array has a row for each state, and a column for each throw."""

    arrival: np.ndarray
    laps: np.ndarray
    doubles: np.ndarray
    failed_tries: np.ndarray
    pays_fine: np.ndarray


def is_trying(game: Game, states: States) -> np.ndarray:
    return (states.place == len(game.squares)) & (states.failed_tries < _TRIES_FOR_DOUBLES[game.rules.jail_turns])


def throw_the_dice(game: Game, states: States, steps: np.ndarray, is_double: np.ndarray) -> _Thrown:
    """The rules of doubles and of jail."""
    rules, size = game.rules, len(game.squares)
    place, doubles, tries = (column[:, None].astype(np.int16) for column in states[:3])
    jailed = place == size
    rolls_again = is_double & rules.doubles

    trying = is_trying(game, states)[:, None]
    breaks_out = trying & is_double
    misses = trying & ~is_double & (tries < 2)  # after the third miss it pays, and moves
    limited = game.jail is not None and rules.doubles_limit > 0
    too_many_doubles = limited & rolls_again & ~trying & (doubles + 1 >= rules.doubles_limit)

    square = place if game.jail is None else np.where(jailed, game.jail, place)
    laps, arrival = np.divmod(square + steps.astype(np.int16), size)
    arrival[misses], arrival[too_many_doubles] = size, size + 1  # the two arrivals that are no square
    streak = np.where(trying, rules.jail_doubles_roll_again, np.minimum(doubles + 1, streaks(game) - 1))
    return _Thrown(
        arrival=arrival,
        laps=np.where(misses | too_many_doubles, 0, np.maximum(laps, 0)),
        doubles=np.where(rolls_again & ~too_many_doubles, streak, 0),
        failed_tries=np.where(misses, tries + 1, 0),
        pays_fine=jailed & ~breaks_out & ~misses,
    )


def branch_out(game: Game, states: States, thrown: _Thrown, routes: Routes) -> Outcomes:
    """Each pair of a state and a throw branches into all the routes of its arrival.

    On the US board, a 3 from Go gives one outcome. A 2 reaches Community Chest, and gives three: Go, jail or stay.
    """
    in_jail = len(game.squares)
    routes_per_arrival = np.bincount(routes.arrival).astype(np.int32)
    branches = routes_per_arrival[thrown.arrival].ravel()

    def each_branch(by_pair: np.ndarray) -> np.ndarray:
        return np.broadcast_to(by_pair, thrown.arrival.shape).repeat(branches)

    # The routes of one arrival lie together, so count upward from the first of them.
    first_route = _starts(routes_per_arrival)[thrown.arrival]
    branch = np.arange(branches.sum(), dtype=np.int32) - _starts(branches).repeat(branches)
    route = each_branch(first_route) + branch

    end = routes.end.astype(np.int16)[route]
    turn_ends = (end == in_jail) & game.rules.jail_ends_turn
    state_numbers = np.arange(len(states.place), dtype=np.int16)
    number_of = np.zeros((in_jail + 1, streaks(game), game.rules.jail_turns), np.int16)
    number_of[states.place, states.doubles, states.failed_tries] = state_numbers
    return Outcomes(
        source=each_branch(state_numbers[:, None]),
        throw=each_branch(np.arange(thrown.arrival.shape[1], dtype=np.int16)),
        route=route,
        target=number_of[end, np.where(turn_ends, 0, each_branch(thrown.doubles)), each_branch(thrown.failed_tries)],
        laps=each_branch(thrown.laps) + routes.laps.astype(np.int32)[route],
        pays_fine=each_branch(thrown.pays_fine),
    )


def _starts(lengths: np.ndarray) -> np.ndarray:
    """Where each run begins, when runs of these lengths follow one another."""
    return lengths.cumsum(dtype=np.int32) - lengths
