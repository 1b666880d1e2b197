"""A trade as people write it, {player: what it gives}, and as the engine holds it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any

from ...files.holdings import squares_named
from ...inputs import InputError, Keyed, at, brief, choice, fold, sequence, whole
from ...model.estate import Estate
from .engine.state import Offer, Terms, Transfer

# {player: what it gives}, such as {"Hat": ["Boardwalk", 100], "Boot": "jail card"}.
WrittenTrade = Keyed[object]

JAIL_CARD = "jail card"
_EXAMPLE = '{"Hat": ["Kentucky Avenue", 100], "Boot": ["New York Avenue"]}'


@dataclass(frozen=True)
class Trade:
    """A trade in numbers, with players as seats.

    Each of the `transfers` is (square, who gets it). Each of the `terms` is (partner, cash, jail cards), with the net
    amounts that the proposer gives to that partner.
    """

    proposer: int
    transfers: tuple[tuple[int, int], ...]
    terms: tuple[tuple[int, int, int], ...]

    def write(self, offer: Offer) -> None:
        offer.proposer, offer.transfer_count = self.proposer, len(self.transfers)
        for index, transfer in enumerate(self.transfers):
            offer.transfers[index] = Transfer(*transfer)
        for seat in range(len(offer.terms)):
            offer.terms[seat] = Terms()
        for partner, cash, cards in self.terms:
            offer.terms[partner] = Terms(1, cash, cards)


def trade_in(offer: Offer) -> Trade:
    transfers = tuple((each.square, each.taker) for each in offer.transfers[: offer.transfer_count])
    terms = tuple((seat, each.cash, each.cards) for seat, each in enumerate(offer.terms) if each.involved)
    return Trade(offer.proposer, transfers, terms)


def read_trade(
    estate: Estate, names: Sequence[str], owners: Sequence[int], written: Any, proposer: int | None = None
) -> Trade:
    """Read a trade that is written as {player: what it gives}.

    With a `proposer`, it may also be a list of trades that stand or fall together, each with another partner.
    """
    transfers: dict[int, int] = {}
    terms: dict[int, tuple[int, int, int]] = {}
    for part in [written] if proposer is None else _parts(names, written, proposer):
        gifts = _gifts_by_seat(names, part)
        proposer = next(iter(gifts)) if proposer is None else proposer
        partner = next(seat for seat in gifts if seat != proposer)
        if proposer not in gifts or partner in terms:
            raise InputError(f"each part of the trade must be between {names[proposer]} and another partner.")
        cash, cards = {}, {}
        for giver, taker in ((proposer, partner), (partner, proposer)):
            with at(names[giver]):
                squares, cash[giver], cards[giver] = _read_gifts(estate, owners, giver, gifts[giver])
                if twice := [square for square in squares if square in transfers or squares.count(square) > 1]:
                    raise InputError(f"it gives {estate.game.labels[twice[0]]} twice. Keep one.")
            transfers |= dict.fromkeys(squares, taker)
        terms[partner] = (partner, cash[proposer] - cash[partner], cards[proposer] - cards[partner])
    if proposer is None or not (transfers or any(cash or cards for _, cash, cards in terms.values())):
        raise InputError(f"nothing changes hands. Say what each side gives, as in {_EXAMPLE}.")
    return Trade(proposer, tuple(transfers.items()), tuple(terms.values()))


def _parts(names: Sequence[str], written: Any, proposer: int) -> Sequence[Any]:
    """Split a proposal into trades with one partner each.

    In one trade with several partners, the proposer gives cash alone: an amount for each of them, in order.
    """
    if not (isinstance(written, Mapping) and len(written) > 2):
        return written if isinstance(written, list | tuple) else [written]
    gifts, me = {getattr(who, "name", who): its for who, its in written.items()}, names[proposer]
    amounts = gifts.pop(me, None)
    if (
        not isinstance(amounts, list | tuple)
        or len(amounts) != len(gifts)
        or not all(isinstance(each, Real) for each in amounts)
    ):
        raise InputError(f"with {len(gifts)} partners, {me} gives a list of {len(gifts)} amounts, one for each.")
    return [{me: [amount], partner: its} for amount, (partner, its) in zip(amounts, gifts.items(), strict=True)]


def _gifts_by_seat(names: Sequence[str], written: Any) -> dict[int, Any]:
    if isinstance(written, Mapping):
        gifts = {names.index(choice(getattr(who, "name", who), names, "player")): its for who, its in written.items()}
        if len(gifts) == len(written) == 2:
            return gifts
    raise InputError(f"expected two players and what each gives, as in {_EXAMPLE}, not {brief(written)}.")


def _read_gifts(estate: Estate, owners: Sequence[int], giver: int, written: Any) -> tuple[list[int], int, int]:
    """The squares, the cash and the number of jail cards that one side gives.

    A number is cash, and a group stands for those of its deeds that the giver has.
    """
    squares, cash, cards = [], 0, 0
    one = isinstance(written, str) or not isinstance(written, Iterable)
    for each in [] if written is None else [written] if one else sequence(written, '["Boardwalk", 100]'):
        is_label = isinstance(each, str) and each in estate.game.labels
        if isinstance(each, Real) or (isinstance(each, str) and not is_label and _is_number(each)):
            cash += whole(each, least=0, most=10**15)
        elif isinstance(each, str) and fold(each) == JAIL_CARD:
            cards += 1
        elif isinstance(each, str):
            owned = [square for square in squares_named(estate, each) if owners[square] == giver]
            if not owned:
                raise InputError(f"it does not own {each}, so it cannot give it. List under each player what it gives.")
            squares += owned
        else:
            raise InputError(f"expected a deed's name, an amount or {JAIL_CARD!r}, not {brief(each)}.")
    return squares, cash, cards


def _is_number(text: str) -> bool:
    return text.strip().lstrip("+-").replace(".", "").replace(",", "").isdigit()


def written_trade(labels: Sequence[str], names: Sequence[str], owners: Sequence[int], trade: Trade) -> dict[str, Any]:
    """A trade as {player: what it gives}. With several partners, the proposer must give cash alone."""

    def gifts(giver: int, taker: int, cash: int, cards: int) -> list[Any]:
        deeds = [labels[square] for square, to in trade.transfers if (owners[square], to) == (giver, taker)]
        return [*deeds, *[cash] * (cash > 0), *[JAIL_CARD] * cards]

    me, (first, *more) = trade.proposer, trade.terms
    mine = [max(cash, 0) for _, cash, _ in trade.terms] if more else gifts(me, *first)
    return {names[me]: mine} | {names[other]: gifts(other, me, -cash, -cards) for other, cash, cards in trade.terms}
