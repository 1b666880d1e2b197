"""A known order for the decks, as a user gives it."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

from ..inputs import InputError, at, choice, fields, ordered, whole
from ..model.game import Deck, Game


def deck_orders(game: Game, order: Mapping[str, Any]) -> dict[str, tuple[int, ...]]:
    """For every deck, the positions in its `pile` from the top down.

    The user lists cards by text or by position. Cards left out follow in the order of the file.
    """
    with at("decks"):
        listed = fields(order, {deck.name: lambda cards: cards for deck in game.decks}, "deck")
    return {deck.name: _order(deck, listed.get(deck.name, ())) for deck in game.decks}


def _order(deck: Deck, cards: object) -> tuple[int, ...]:
    pile = deck.pile
    left, top = list(range(len(pile))), []
    with at(f"deck {deck.name}"):
        for card in ordered(cards, '["Advance to Go", "Go to Jail"]'):
            if isinstance(card, Integral):
                matches = [whole(card, 0, len(pile) - 1)]
            else:
                text = choice(card, [each.text for each in pile], "card")
                matches = [position for position, each in enumerate(pile) if each.text == text]
            unused = [position for position in matches if position in left]
            if not unused:
                raise InputError(f"{card!r} is listed more often than the deck holds it. List each card once.")
            top.append(unused[0])
            left.remove(unused[0])
    return (*top, *left)
