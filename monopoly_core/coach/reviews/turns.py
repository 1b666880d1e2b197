"""A played game as a list of turns, each with the state that it began in and the answers that the players gave."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ...simulated.games.driver import Stepper
from ...simulated.games.engine import codes
from ...simulated.games.engine.table import Table
from ...simulated.games.trades import Trade, trade_in
from ...simulated.runtime.parts import BY_ADDRESS, address_of
from .states import Memory

CHANCE_EVENTS = (codes.THROWS, codes.DRAWS)


class Answer(NamedTuple):
    """An answer to one of the engine's questions (see engine/questions.py). Below 0, `given` is a foul."""

    seat: int
    question: int
    given: int
    a: int = 0
    b: int = 0
    trade: Trade | None = None  # that is proposed, or is to be accepted
    after: int = 0  # how many events the turn had had


def noted(table: Table, seat: int, question: int, a: int, b: int, given: int) -> Answer:
    """The answer that has just been given, without any wish to be left alone."""
    is_idle = {codes.BUILDS: given % codes.ACTIONS == codes.NO_STEP, codes.PROPOSES: given != 1}.get(question)
    given = 0 if is_idle and given > 0 else given
    has_trade = question == codes.ACCEPTS or (question, given) == (codes.PROPOSES, 1)
    return Answer(seat, question, given, a, b, trade_in(table.offer) if has_trade else None, table.log.total)


@dataclass(frozen=True)
class Turn:
    number: int  # from 1
    round: int
    seat: int
    state: np.ndarray
    unseen: dict[int, int]  # the cards that nobody has drawn since the shuffle, and their places in `Luck.order`
    answers: tuple[Answer, ...]
    events: np.ndarray
    cash: list[int]  # at its end

    @cached_property
    def chances(self) -> list[int]:
        """The places of the throws and cards among the events."""
        return np.flatnonzero(np.isin(self.events["kind"], CHANCE_EVENTS)).tolist()


def turns_of(game: Stepper) -> Iterator[Turn]:
    """Play a game that has been started, and listen to every answer."""
    table, memory, answers = game.table, Memory(game.table), list[Answer]()
    answerers = [[BY_ADDRESS(each) for each in chair.answerers] for chair in table.chairs]

    def listen(address: int, own: int, seat: int, question: int, a: int, b: int) -> int:
        given: int = answerers[seat][question](address, own, seat, question, a, b)
        answers.append(noted(table, seat, question, a, b, given))
        return given

    listener, unseen = BY_ADDRESS(listen), _shuffled_cards(table)
    for chair in table.chairs:
        chair.answerers[:] = [each and address_of(listener) for each in chair.answerers]
    while game.goes_on:
        before = table.play.turns + 1, table.play.rounds, table.play.seat, memory.save(), unseen
        events = game.turn()
        yield Turn(*before, tuple(answers), events, table.play.cash[:])
        drawn = events["a"][events["kind"] == codes.DRAWS].tolist()
        unseen = {card: place for card, place in unseen.items() if card not in drawn}
        answers.clear()


def _shuffled_cards(table: Table) -> dict[int, int]:
    decks = zip(table.board.decks[: table.board.deck_count], table.luck.piles, strict=False)
    places = [place for deck, pile in decks for place in range(deck.first, deck.first + pile.count)]
    return {table.luck.order[place]: place for place in places}
