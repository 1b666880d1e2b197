"""The table of outcomes, against the plain simulator walked through every throw and every card."""

import gc
import weakref
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from strategies import games

import monopoly_core as mc
from monopoly_core.model.game import CAUSES
from monopoly_core.model.geometry import streaks
from monopoly_core.model.movement import movement_of
from monopoly_core.model.movement.tables import NO_CARD
from monopoly_core.simulated.token.plain import Player


class NeedsCard(Exception):
    pass


def stacked(deck, cards):
    while cards:
        yield cards.pop(0)
    raise NeedsCard(deck)


def walks(game, state, faces, cards=(), chance=Fraction(1)):
    """(What happened, its chance), for each way that the cards can fall."""
    place, doubles, tries = state
    left, in_jail = list(cards), place == len(game.squares)
    player = Player(game, {deck.name: stacked(deck, left) for deck in game.decks})
    player.square, player.in_jail, player.streak, player.misses = (
        game.jail if in_jail else place,
        in_jail,
        doubles,
        tries,
    )
    try:
        roll = player.roll(faces)
    except NeedsCard as need:
        deck = need.args[0]
        for card in deck.cards:
            yield from walks(game, state, faces, (*cards, card), chance * Fraction(card.copies, len(deck.pile)))
    else:
        after = roll.rest, min(player.streak, streaks(game) - 1), player.misses
        moves = tuple(card.move for card in roll.cards)
        yield (state, sum(faces), after, tuple(roll.landings), moves, roll.laps), chance


def assert_same_outcomes(game):
    table, listed, walked = movement_of(game), Counter(), Counter()
    states = list(zip(*(column.tolist() for column in table.states[:3]), strict=True))
    cards = [card for deck in game.decks for card in deck.cards]
    for source, throw, route, target, laps, _, chance in zip(*table.outcomes, table.chances(exact=True), strict=True):
        on_route = table.landings.route == route
        causes = [CAUSES[cause] for cause in table.landings.cause[on_route]]
        landings = tuple(zip(table.landings.place[on_route].tolist(), causes, strict=True))
        drawn = table.draws.card[table.draws.route == route]
        moves = tuple(None if card == NO_CARD else cards[card].move for card in drawn)
        listed[states[source], table.throws.total[throw], states[target], landings, moves, laps] += chance
    throws = list(product(*game.rules.dice.faces))
    for state, faces in product(states, throws):
        for happened, chance in walks(game, state, faces):
            walked[happened] += chance / len(throws)
    assert listed == walked


@given(games())
def test_every_outcome_on_random_boards(game):
    assert_same_outcomes(game)


@pytest.mark.parametrize(
    "rules",
    [
        {"jail_turns": 2, "doubles_limit": 1},
        {"jail_turns": 3, "jail_doubles_roll_again": True, "doubles_limit": 1},
        {"jail_turns": 3, "doubles": False},
        {"jail_turns": 3},
        {"chained_draws": False, "decks": {"chance": [{"to": "Chance"}, "Blank"]}},
        {"jail_ends_turn": False},
        {"doubles_limit": 0, "dice": [[-9, 0, 9], [0, 9]]},
    ],
    ids=str,
)
def test_every_outcome_on_the_pocket_board(rules):
    assert_same_outcomes(mc.vary(mc.load("pocket"), change={"Go": {"by": 1}}, **{"dice": "2d2"} | rules))


@pytest.mark.parametrize(("jail_turns", "chances"), [(1, [1]), (2, [0, 1]), (3, [0, 0, Fraction(5, 6)])])
def test_who_pays_the_fine(jail_turns, chances):
    table = movement_of(mc.load("us", jail_turns=jail_turns))
    paying = table.chances(exact=True) * table.outcomes.pays_fine
    by_state = [paying[table.outcomes.source == state].sum() for state in range(len(table.states.place))]
    assert by_state == [0] * 117 + chances


def test_a_token_can_start_on_a_square_that_would_move_it():
    game = mc.make_game([{"name": "Go", "by": 1}, "Elm", {"name": "Slide", "by": 1}, "Oak"], dice="1d2")
    assert movement_of(game).states.place.tolist() == [0, 1, 3]


def test_a_trip_to_jail_covers_no_distance():
    table = movement_of(mc.load("us"))
    assert not table.landings.distance[table.landings.place == 40].any()


def test_the_table_is_made_once_and_goes_with_its_game():
    game = mc.make_game(range(7), name="Short-lived")
    assert movement_of(game) is movement_of(game)
    column = weakref.ref(movement_of(game).outcomes.source)
    del game
    gc.collect()
    assert column() is None
