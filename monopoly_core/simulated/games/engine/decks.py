"""Real decks. Each is a queue: a card goes to the bottom once read, and a jail card leaves while it is held."""

from ...runtime.generator import below
from ...runtime.linking import typed
from .codes import NOBODY
from .table import Table


@typed
def by_chance(t: Table, ways: int) -> int:
    """A random whole number below `ways`, for a shuffle or a tie."""
    return below(t.luck.shared.words, ways)


@typed
def shuffle_decks(t: Table) -> None:
    for number in range(t.board.deck_count):
        deck, order, count = t.board.decks[number], t.luck.order, 0
        for index in range(deck.first, deck.first + deck.size):
            card = t.start.order[index]
            if t.play.holder[card] == NOBODY:
                place = deck.first + (count if t.start.keep_order else by_chance(t, count + 1))
                order[deck.first + count] = order[place]
                order[place] = card
                count += 1
        t.luck.piles[number].top, t.luck.piles[number].count = 0, count


@typed
def draw(t: Table, number: int) -> int:
    """The next card, or NOBODY if players hold them all."""
    deck, pile = t.board.decks[number], t.luck.piles[number]
    if t.rules.shuffle_after_draw:
        return deck.first + by_chance(t, deck.size)
    if pile.count == 0:
        return NOBODY
    card = t.luck.order[deck.first + pile.top]
    pile.top = pile.top + 1 if pile.top + 1 < deck.size else 0
    pile.count -= 1
    return card


@typed
def put_back(t: Table, card: int) -> None:
    hand_card(t, card, NOBODY)
    if not t.rules.shuffle_after_draw:
        deck, pile = t.board.decks[t.board.cards[card].deck], t.luck.piles[t.board.cards[card].deck]
        place = pile.top + pile.count
        t.luck.order[deck.first + (place if place < deck.size else place - deck.size)] = card
        pile.count += 1


@typed
def hand_card(t: Table, card: int, seat: int) -> None:
    if t.play.holder[card] != NOBODY:
        t.play.seats[t.play.holder[card]].jail_cards -= 1
    t.play.holder[card] = seat
    if seat != NOBODY:
        t.play.seats[seat].jail_cards += 1


@typed
def held_card(t: Table, seat: int) -> int:
    for card in range(t.board.card_count):
        if t.play.holder[card] == seat:
            return card
    return NOBODY
