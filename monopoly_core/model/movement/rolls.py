"""The dice, the rules of doubles and of jail, and from them the outcomes of a roll."""

from collections import Counter
from fractions import Fraction
from math import prod
from typing import NamedTuple

import numpy as np

from ..dice import Dice
from ..game import Game
from ..geometry import streaks
from ..house import HOUSE_RULES
from ..rule_kinds import Scope
from .routes import all_routes, route_tables
from .tables import Movement, Outcomes, Routes, States, Throws, table_of

SCOPE = Scope(
    "the table of outcomes",
    "dice doubles doubles_limit jail_turns jail_doubles_roll_again jail_ends_turn nearest chained_draws "
    "speed_die speed_policy ownership",
    irrelevant=HOUSE_RULES,
)

# How often a prisoner tries for doubles, for each value of `jail_turns`: it pays at once; it tries once, and pays on
# the next turn; or it tries on all three turns.
_TRIES_FOR_DOUBLES = {1: 0, 2: 1, 3: 3}


def plain_movement(game: Game) -> Movement:
    """The tables of a game without the Speed Die."""
    SCOPE.check(game.rules)
    states = _states(game)
    throws = throws_of(game.rules.dice)
    routes, landings, draws = route_tables(all_routes(game))
    thrown = throw_the_dice(game, states, throws.steps, throws.is_double)
    outcomes = branch_out(game, states, thrown, routes)
    return Movement(states, throws, routes, landings, draws, outcomes)


def throws_of(dice: Dice) -> Throws:
    """The chance of each total, with and without doubles."""
    # The ways to throw each total, from the lowest up. Each further die is a convolution, in Python's exact integers.
    ways = np.ones(1, dtype=object)
    for die in dice.faces:
        faces_showing = np.bincount(np.subtract(die, min(die)))
        ways = np.convolve(ways, faces_showing.astype(object))

    ways_with_doubles: Counter[int] = Counter()
    if dice.can_double:
        for face in set(dice.faces[0]):
            ways_with_doubles[face * len(dice.faces)] = prod(die.count(face) for die in dice.faces)

    all_ways = prod(len(die) for die in dice.faces)
    rows = []
    for total, number in zip(dice.totals, ways, strict=True):
        doubles = ways_with_doubles[total]
        if number > doubles:
            rows.append((total, False, Fraction(number - doubles, all_ways), total))
        if doubles:
            rows.append((total, True, Fraction(doubles, all_ways), total))
    return table_of(Throws, rows)


def _states(game: Game) -> States:
    """Every state of a token. It never rests on a square that moves it, except on square 0 at the start."""
    in_jail = len(game.squares)
    counts = range(streaks(game))
    rows = []  # (place, doubles, failed tries)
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
    """What the dice settle, before any square or card acts. Each array has a row per state and a column per throw."""

    arrival: np.ndarray
    laps: np.ndarray
    doubles: np.ndarray
    failed_tries: np.ndarray
    pays_fine: np.ndarray


def is_trying(game: Game, states: States) -> np.ndarray:
    """For each state, whether the token is a prisoner whose next throw is a try for doubles."""
    jailed = states.place == len(game.squares)
    return jailed & (states.failed_tries < _TRIES_FOR_DOUBLES[game.rules.jail_turns])


def throw_the_dice(game: Game, states: States, steps: np.ndarray, is_double: np.ndarray) -> _Thrown:
    """Apply the rules of doubles and of jail to every pair of a state and a throw."""
    rules = game.rules
    size = len(game.squares)
    # States run down and throws run across, so that an expression in both covers every pair.
    place = states.place[:, None].astype(np.int16)
    doubles = states.doubles[:, None].astype(np.int16)
    tries = states.failed_tries[:, None].astype(np.int16)

    # Jail.
    jailed = place == size
    trying = is_trying(game, states)[:, None]
    breaks_out = trying & is_double
    misses = trying & ~is_double & (tries < 2)  # after its third miss a prisoner pays, and moves

    # Doubles.
    rolls_again = is_double & rules.doubles
    has_limit = game.jail is not None and rules.doubles_limit > 0
    too_many_doubles = has_limit & rolls_again & ~trying & (doubles + 1 >= rules.doubles_limit)
    one_more = np.minimum(doubles + 1, streaks(game) - 1)
    streak = np.where(trying, rules.jail_doubles_roll_again, one_more)

    # The move. A prisoner sets out from the jail square.
    square = place if game.jail is None else np.where(jailed, game.jail, place)
    laps, arrival = np.divmod(square + steps.astype(np.int16), size)
    arrival[misses] = size  # the two arrivals that are no square: see Routes
    arrival[too_many_doubles] = size + 1

    return _Thrown(
        arrival=arrival,
        laps=np.where(misses | too_many_doubles, 0, np.maximum(laps, 0)),
        doubles=np.where(rolls_again & ~too_many_doubles, streak, 0),
        failed_tries=np.where(misses, tries + 1, 0),
        pays_fine=jailed & ~breaks_out & ~misses,
    )


def branch_out(game: Game, states: States, thrown: _Thrown, routes: Routes) -> Outcomes:
    """The outcomes: each pair of a state and a throw has one for every route from the square that it reaches.

    On the US board, a 3 from Go gives one outcome. A 2 reaches Community Chest, and gives three: Go, jail or stay.
    """
    in_jail = len(game.squares)
    routes_per_arrival = np.bincount(routes.arrival).astype(np.int32)
    branches = routes_per_arrival[thrown.arrival].ravel()

    def each_branch(by_pair: np.ndarray) -> np.ndarray:
        """A value for each outcome, from a value for each pair of a state and a throw."""
        return np.broadcast_to(by_pair, thrown.arrival.shape).repeat(branches)

    # The routes of one arrival lie together, so count upward from the first of them.
    first_route = _starts(routes_per_arrival)[thrown.arrival]
    branch = np.arange(branches.sum(), dtype=np.int32) - _starts(branches).repeat(branches)
    route = each_branch(first_route) + branch

    # The state that an outcome leads to is looked up by its place, its doubles and its failed tries.
    state_numbers = np.arange(len(states.place), dtype=np.int16)
    number_of = np.zeros((in_jail + 1, streaks(game), game.rules.jail_turns), np.int16)
    number_of[states.place, states.doubles, states.failed_tries] = state_numbers
    end = routes.end.astype(np.int16)[route]
    turn_ends = (end == in_jail) & game.rules.jail_ends_turn
    target = number_of[end, np.where(turn_ends, 0, each_branch(thrown.doubles)), each_branch(thrown.failed_tries)]

    throw_numbers = np.arange(thrown.arrival.shape[1], dtype=np.int16)
    return Outcomes(
        source=each_branch(state_numbers[:, None]),
        throw=each_branch(throw_numbers),
        route=route,
        target=target,
        laps=each_branch(thrown.laps) + routes.laps.astype(np.int32)[route],
        pays_fine=each_branch(thrown.pays_fine),
    )


def _starts(lengths: np.ndarray) -> np.ndarray:
    """Where each run begins, when runs of these lengths follow one another."""
    return lengths.cumsum(dtype=np.int32) - lengths
