"""Wherever squares and cards send a token that the dice have put down."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from ..game import Game, Move
from ..geometry import distance
from .tables import NO_CARD, Draws, Landings, Routes, table_of

BY_DICE, BY_CARD, BY_SQUARE, BY_THIRD_DOUBLES = range(4)  # as in CAUSES


class Route(NamedTuple):
    """A route so far. Its `landings` and `draws` are rows of those tables, less the route's number."""

    arrival: int
    end: int
    chance: Fraction = Fraction(1)
    laps: int = 0
    landings: tuple[tuple[int, ...], ...] = ()
    draws: tuple[tuple[int, int], ...] = ()


def all_routes(game: Game) -> list[Route]:
    in_jail = len(game.squares)
    arrivals = [Route(square, square, landings=((square, BY_DICE, NO_CARD, 0),)) for square in range(in_jail)]
    missed_try = Route(in_jail, in_jail)
    third_doubles = Route(in_jail + 1, in_jail, landings=((in_jail, BY_THIRD_DOUBLES, NO_CARD, 0),))
    return [*followed(game, arrivals), missed_try, third_doubles]


def route_tables(routes: list[Route]) -> tuple[Routes, Landings, Draws]:
    return (
        table_of(Routes, [route[: len(Routes._fields)] for route in routes]),
        table_of(Landings, [(number, *row) for number, route in enumerate(routes) for row in route.landings]),
        table_of(Draws, [(number, *row) for number, route in enumerate(routes) for row in route.draws]),
    )


def followed(game: Game, routes: list[Route]) -> Iterator[Route]:
    """Follow squares' own moves and cards, branching at each draw, until the token rests."""
    possible_draws, unfinished = _possible_draws(game), routes[::-1]
    while unfinished:
        route = unfinished.pop()
        square = game.squares[route.end] if route.end < len(game.squares) else None
        if square and square.move:
            unfinished.append(moved(game, route, square.move, BY_SQUARE, NO_CARD))
        elif square and square.deck and (game.rules.chained_draws or not route.draws):
            for deck, card, move, share in possible_draws[square.deck]:
                drawn = route._replace(chance=route.chance * share, draws=(*route.draws, (deck, card)))
                if move:
                    unfinished.append(moved(game, drawn, move, BY_CARD, card))
                else:
                    yield drawn
        else:
            yield route


def _possible_draws(game: Game) -> dict[str, list[tuple[int, int, Move | None, Fraction]]]:
    """For each deck, what a draw can give: (deck, card, its move, its share of the deck)."""
    by_deck, positions = {}, count()
    for number, deck in enumerate(game.decks):
        copies: Counter[tuple[int, Move | None]] = Counter()
        for card, position in zip(deck.cards, positions, strict=False):
            copies[position if card.move else NO_CARD, card.move] += card.copies
        by_deck[deck.name] = [(number, *kind, Fraction(each, copies.total())) for kind, each in copies.items()]
    return by_deck


def moved(game: Game, route: Route, move: Move, cause: int, card: int) -> Route:
    steps, laps, end = 0, 0, len(game.squares)
    if move.kind != "to_jail":
        steps = distance(game, move, route.end)
        laps, end = divmod(route.end + steps, len(game.squares))
    landings = (*route.landings, (end, cause, card, steps))
    return route._replace(end=end, laps=route.laps + max(laps, 0), landings=landings)
