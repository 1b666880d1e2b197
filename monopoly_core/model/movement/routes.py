"""The routes: every way in which squares and cards can send a token on, after the dice have put it down."""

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
    """A route while it is being followed. Its `landings` and `draws` become rows of Landings and Draws."""

    arrival: int
    end: int
    chance: Fraction = Fraction(1)
    laps: int = 0
    landings: tuple[tuple[int, ...], ...] = ()
    draws: tuple[tuple[int, int], ...] = ()


def all_routes(game: Game) -> list[Route]:
    """The routes from every square, and then those of the two throws that reach no square."""
    in_jail = len(game.squares)
    arrivals = [Route(square, square, landings=((square, BY_DICE, NO_CARD, 0),)) for square in range(in_jail)]
    missed_try = Route(in_jail, in_jail)
    third_doubles = Route(in_jail + 1, in_jail, landings=((in_jail, BY_THIRD_DOUBLES, NO_CARD, 0),))
    return [*followed(game, arrivals), missed_try, third_doubles]


def route_tables(routes: list[Route]) -> tuple[Routes, Landings, Draws]:
    """The same routes as three tables, in which each route is known by its position in the list."""
    rows = [(route.arrival, route.end, route.chance, route.laps) for route in routes]
    landings = [(number, *landing) for number, route in enumerate(routes) for landing in route.landings]
    draws = [(number, *draw) for number, route in enumerate(routes) for draw in route.draws]
    return table_of(Routes, rows), table_of(Landings, landings), table_of(Draws, draws)


def followed(game: Game, routes: list[Route]) -> Iterator[Route]:
    """Follow squares' own moves and cards, branching at each draw, until the token rests."""
    possible_draws = _possible_draws(game)
    unfinished = routes[::-1]  # a stack, so that all the routes of one arrival come out together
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
    """For each deck, what a draw can give: (the deck's number, the card's number, its move, its chance)."""
    by_deck = {}
    card_numbers = count()  # they run on from one deck to the next
    for deck_number, deck in enumerate(game.decks):
        copies: Counter[tuple[int, Move | None]] = Counter()
        for card, number in zip(deck.cards, card_numbers, strict=False):
            copies[number if card.move else NO_CARD, card.move] += card.copies
        by_deck[deck.name] = [
            (deck_number, number, move, Fraction(held, copies.total())) for (number, move), held in copies.items()
        ]
    return by_deck


def moved(game: Game, route: Route, move: Move, cause: int, card: int) -> Route:
    """The route with one more move, and so with one more landing."""
    if move.kind == "to_jail":
        steps = laps = 0
        end = len(game.squares)
    else:
        steps = distance(game, move, route.end)
        laps, end = divmod(route.end + steps, len(game.squares))
    landings = (*route.landings, (end, cause, card, steps))
    return route._replace(end=end, laps=route.laps + max(laps, 0), landings=landings)
