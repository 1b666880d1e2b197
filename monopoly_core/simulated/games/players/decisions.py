"""Translating each decision between the engine's numbers and the names that a Python player uses."""

import math
from numbers import Real
from typing import Any

from ....inputs import InputError, choice
from ..engine import codes
from ..engine.codes import ACTIONS, LEGAL, NEVER, NOBODY, PLACES
from ..trades import Trade, read_trade, trade_in, written_trade
from .flaws import FLAWS
from .view import ACTION_NAMES, Offer, Square, Step, Window

_JAIL_ANSWERS = ("stay", "pay", "card")
_NO_FOUL = (LEGAL, codes.FROZEN, codes.PARTNER_TOO_POOR)


class Decision:
    """A decision that takes no arguments, and is answered by True or False. Subclasses cover the other kinds.

    `a` and `b` are the two numbers that the engine passes with every question.
    """

    def __init__(self, window: Window, seat: int) -> None:
        self.window, self.seat = window, seat

    def arguments(self, a: int, b: int) -> tuple[Any, ...]:
        """What the player's method is given, after the view."""
        return ()

    def numbers(self, *arguments: Any) -> tuple[int, int] | None:
        """The inverse of `arguments`: `a` and `b`, or None if the question now being asked supplies them."""
        return None

    def coded(self, answer: Any, a: int, b: int) -> int:
        """The answer for the engine. An illegal one raises an InputError."""
        is_numpys = getattr(answer, "shape", None) == () and answer.dtype.kind in "biu"
        if not ((isinstance(answer, int) or is_numpys) and answer in (0, 1)):
            raise InputError("expected True or False.")
        return int(answer)

    def worded(self, answer: int, a: int, b: int) -> Any:
        """The inverse of `coded`: the engine's answer as a Python player would give it."""
        return bool(answer)


class AboutSquare(Decision):
    def arguments(self, a: int, b: int) -> tuple[Any, ...]:
        return (self.window.squares[a],)

    def numbers(self, *arguments: Any) -> tuple[int, int]:
        return self.window.number(arguments[0]), 0


class Share(AboutSquare):
    def arguments(self, a: int, b: int) -> tuple[Any, ...]:
        return self.window.squares[a], b

    def numbers(self, *arguments: Any) -> tuple[int, int]:
        return self.window.number(arguments[0]), int(arguments[1])


def _limit(answer: Any, most: int) -> int:
    if type(answer) is not int and (not isinstance(answer, Real) or answer is True or math.isnan(answer)):
        raise InputError("expected the most that it will pay, as a number.")
    return int(max(0, min(answer, most)))  # type: ignore[arg-type]


class Bid(AboutSquare):
    def coded(self, answer: Any, a: int, b: int) -> int:
        return _limit(answer, NEVER)

    def worded(self, answer: int, a: int, b: int) -> Any:
        return answer


class Jail(Decision):
    def coded(self, answer: Any, a: int, b: int) -> int:
        if not isinstance(answer, str):
            raise InputError('expected "stay", "pay" or "card".')
        coded = _JAIL_ANSWERS.index(choice(answer, _JAIL_ANSWERS, "answer"))
        if coded == codes.PLAY_CARD and not self.window.seats[self.seat].jail_cards:
            raise InputError("it holds no jail card.")
        return coded

    def worded(self, answer: int, a: int, b: int) -> Any:
        return _JAIL_ANSWERS[answer]


class Building(Decision):
    actions: tuple[str, ...] = ACTION_NAMES[1:]

    def coded(self, answer: Any, a: int, b: int) -> int:
        return codes.NO_STEP if answer is None else self.step(answer)

    def step(self, answer: Any) -> int:
        if not (isinstance(answer, tuple | list) and len(answer) == 2 and isinstance(answer[0], str)):
            raise InputError(
                f'expected one step, such as ("{self.actions[0]}", square). view.steps lists the legal ones.'
            )
        action = ACTION_NAMES.index(choice(answer[0], self.actions, "action"))
        step = self.window.number(answer[1]) * ACTIONS + action
        if (flaw := self.window.consult(codes.STEP_FLAW, self.seat, step)) != LEGAL:
            raise InputError(f"{FLAWS[flaw]}. view.steps lists the legal steps.")
        return step

    def worded(self, answer: int, a: int, b: int) -> Any:
        return (
            Step(ACTION_NAMES[answer % ACTIONS], self.window.squares[answer // ACTIONS]) if answer % ACTIONS else None
        )


class Raising(Building):
    actions = ("mortgage", "sell")

    def arguments(self, a: int, b: int) -> tuple[Any, ...]:
        return (a,)

    def numbers(self, *arguments: Any) -> tuple[int, int]:
        return int(arguments[0]), 0

    def coded(self, answer: Any, a: int, b: int) -> int:
        return self.step(answer)


class Proposal(Decision):
    def coded(self, answer: Any, a: int, b: int) -> int:
        window = self.window
        if answer is None:
            return 0
        read_trade(window.estate, window.names, window.owners(), answer, self.seat).write(window.table.offer)
        if (flaw := window.consult(codes.OFFER_FLAW)) not in _NO_FOUL:
            raise InputError(f"{FLAWS[flaw]}.")
        return 1

    def worded(self, answer: int, a: int, b: int) -> Any:
        """The trade that the habits propose, or None if there is none or it is not legal.

        The expert names its prices for a whole turn, and the player may have spent that money since.
        """
        window = self.window
        if answer != 1 or window.consult(codes.OFFER_FLAW) not in _NO_FOUL:
            return None
        return written_trade(window.squares, window.names, window.owners(), trade_in(window.table.offer))


class Acceptance(Decision):
    def arguments(self, a: int, b: int) -> tuple[Any, ...]:
        window, offer = self.window, self.window.table.offer
        transfers, terms = trade_in(offer).transfers, offer.terms[self.seat]
        gives = tuple(window.squares[square] for square, _ in transfers if window.lots[square].owner == self.seat)
        gets = tuple(window.squares[square] for square, taker in transfers if taker == self.seat)
        return (Offer(window.names[offer.proposer], gives, gets, terms.cash, terms.cards),)

    def numbers(self, *arguments: Any) -> tuple[int, int]:
        """With no offer given, the one on the table stays, with the parts that other partners have in it."""
        if not arguments:
            return 0, 0
        window, offer = self.window, Offer(*arguments[0])
        partner = window.names.index(choice(offer.partner, window.names, "player"))
        transfers = {window.number(square): partner for square in offer.gives}
        transfers |= {window.number(square): self.seat for square in offer.gets}
        terms = (self.seat, int(offer.cash), int(offer.jail_cards))
        Trade(partner, tuple(transfers.items()), (terms,)).write(window.table.offer)
        if (flaw := window.consult(codes.OFFER_FLAW)) in (codes.NOT_YOURS, codes.NO_PARTNER):
            raise InputError(f"that offer cannot be made: {FLAWS[flaw]}.")
        return 0, 0


class Move(Decision):
    def _targets(self, kind: int) -> list[Square]:
        window, here = self.window, self.window.seats[self.seat].square
        steps = (window.consult(codes.OPTION_STEPS, kind, each) for each in range(window.consult(codes.OPTIONS, kind)))
        return [window.squares[(here + each) % len(window.squares)] for each in steps]

    def arguments(self, a: int, b: int) -> tuple[Any, ...]:
        return (tuple(dict.fromkeys(self._targets(a))),)

    def coded(self, answer: Any, a: int, b: int) -> int:
        targets, square = self._targets(a), self.window.squares[self.window.number(answer)]
        if square not in targets:
            raise InputError("that is not among the options.")
        return targets.index(square)

    def worded(self, answer: int, a: int, b: int) -> Any:
        return self._targets(a)[answer]


class BuildingBid(Decision):
    def arguments(self, a: int, b: int) -> tuple[Any, ...]:
        window = self.window
        owned = window.players[self.seat].owns if b == NOBODY else [window.squares[b]]
        return (tuple(square for square in owned if window.consult(codes.IS_SITE, self.seat, square.number, a)),)

    def coded(self, answer: Any, a: int, b: int) -> int:
        if answer is None:
            return 0
        if not (isinstance(answer, tuple | list) and len(answer) == 2):
            raise InputError("expected (a site, the most that it will pay), or None.")
        if self.window.squares[site := self.window.number(answer[0])] not in self.arguments(a, b)[0]:
            raise InputError("that is not among the sites.")
        limit = _limit(answer[1], NEVER // PLACES)
        return limit * PLACES + site if limit else 0

    def worded(self, answer: int, a: int, b: int) -> Any:
        return (self.window.squares[answer % PLACES], answer // PLACES) if answer else None


KINDS: dict[int, type[Decision]] = {
    codes.BUYS: AboutSquare,
    codes.BIDS: Bid,
    codes.IN_JAIL: Jail,
    codes.BUILDS: Building,
    codes.RAISES: Raising,
    codes.PROPOSES: Proposal,
    codes.ACCEPTS: Acceptance,
    codes.MOVES: Move,
    codes.INTERRUPTS: Decision,
    codes.LIFTS: AboutSquare,
    codes.PAYS_SHARE: Share,
    codes.BIDS_FOR_BUILDING: BuildingBid,
    codes.SELLS_CARD: Decision,
}
