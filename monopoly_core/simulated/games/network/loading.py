"""The shipped weights, the games that they are good for, and a `Network` that holds them with a board's odds."""

from collections.abc import Mapping
from dataclasses import fields, replace
from functools import cache, lru_cache
from typing import TypeAlias

import numpy as np

from ....files.bundled import NETWORK
from ....files.loading import load
from ....model.estate import Estate
from ....model.game import Game
from ....model.position import new_game
from ...runtime.parts import fill, write
from ..engine.laying import lay_table
from ..engine.table import Table
from ..players.expert.odds import odds_for
from .layout import LEVELS, SEATS, SQUARES, Network, Weights, aligned

Matrices: TypeAlias = Mapping[str, np.ndarray]

# The network learnt on the first. The others have its deeds, and differ only in names, a tax or a few cards.
EDITIONS = ("us", "us-classic", "uk", "uk-current", "de", "fr")
# These rules only set a game up, or say what the token of the exact odds chooses.
_HARMLESS = ("jail_turns", "speed_policy", "ownership", "deeds_dealt", "pay_for_dealt_deeds")


def matrices_of(weights: Weights) -> dict[str, np.ndarray]:
    """NumPy arrays that share the memory of the weights."""
    laid = np.frombuffer(weights, np.dtype(Weights))[0]  # type: ignore[call-overload]
    return {name: laid[name]["units"] for name in laid.dtype.names}


@cache
def shipped_weights() -> Matrices:
    with np.load(NETWORK) as saved:
        return dict(saved)


def why_not(game: Game, players: int) -> str:
    """Why the network is no judge of this game, in words that follow "since". It is empty if the network is one."""
    if players > SEATS:
        return f"the network serves at most {SEATS} players"
    return _why_not(game)


@lru_cache(maxsize=16)
def _why_not(game: Game) -> str:
    if _board(game) not in _known_boards():
        return "the network does not know this board, or its amounts"
    usual = load(EDITIONS[0]).rules
    rules = replace(game.rules, **{name: getattr(usual, name) for name in _HARMLESS})
    changed = [each.name for each in fields(usual) if getattr(rules, each.name) != getattr(usual, each.name)]
    return f"the network does not know a game with {' or '.join(changed)} changed" if changed else ""


@cache
def _known_boards() -> set[bytes]:
    return {_board(load(name)) for name in EDITIONS}


def _board(game: Game) -> bytes:
    """All that the engine knows of a board and its bank, which is everything but the names and the starting cash."""
    table, usual = Table(), load(EDITIONS[0]).rules
    if len(game.squares) == SQUARES and Estate(game).deeds == Estate(load(EDITIONS[0])).deeds:
        lay_table(table, replace(game, rules=usual), new_game(game, game.bank.usual_players), 1)
    return bytes(table.board)


@lru_cache(maxsize=8)
def network_for(game: Game) -> Network:
    """The shipped network on this board. Ask `why_not` first."""
    return network_with(game, shipped_weights())


def network_with(game: Game, weights: Matrices) -> Network:
    estate, odds, net, first = Estate(game), odds_for(game), aligned(Network), 0
    net.houses = game.bank.houses
    for name, matrix in matrices_of(net.weights).items():
        matrix[:] = weights[name]
    for group, squares in zip(net.groups, estate.sets.values(), strict=True):
        write(group, first=first, size=len(squares), house_cost=estate.deeds[squares[0]].house_cost or 0)
        for laid, square in zip(net.deeds[first:], squares, strict=False):
            deed = estate.deeds[square]
            write(laid, square=square, price=deed.price, mortgage=deed.mortgage, visits=odds.visits[square])
            fill(laid.rents, (rent * (odds.pips if deed.kind == "utility" else 1) for rent in deed.rent))
        levels = odds.levels[LEVELS * first : LEVELS * (first + len(squares)) : len(squares)]
        fill(group.incomes, (level.income for level in levels))
        first += len(squares)
    for place, reach in enumerate(net.reach):
        fill(reach.landings, (odds.reach[min(place, SQUARES) * SQUARES + deed.square] for deed in net.deeds))
    return net
