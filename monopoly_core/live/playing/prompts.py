"""Each question of the engine as the person reads it, and what each way of answering it means."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...inputs import InputError, whole
from ...model.currency import amount_text
from ...simulated.games.engine import codes
from ...simulated.games.players.decisions import KINDS
from ...simulated.games.players.player import DECISIONS
from ...simulated.games.players.view import Offer, Square
from .managing import MANAGING, going_on
from .moments import REFUSING_ALL, Moment, Plan


class Choice(NamedTuple):
    """A button. The plan of one that bids is a function of the amount."""

    label: str
    plan: Plan | Callable[[int], Plan]


class Bidding(NamedTuple):
    least: int
    most: int
    first: int


@dataclass(frozen=True)
class Prompt:
    """`marked` are the squares that it is about. The first choice is the safest, or the most usual."""

    text: str
    choices: Sequence[Choice] = ()
    marked: Sequence[Square] = ()
    bidding: Bidding | None = None

    def plan(self, number: int, amount: Any) -> Plan:
        plan = self.choices[number].plan
        if not callable(plan):
            return plan
        assert self.bidding
        least, most, _ = self.bidding
        try:
            return plan(whole(amount, least, most))
        except InputError:
            raise InputError(f"bid a whole amount from {least:,} to {most:,}, which is all that you can pay.") from None


def prompt_for(moment: Moment) -> Prompt:
    return _Prompter(moment).prompt()


def gifts_in_words(currency: str, deeds: Sequence[Square], cash: int, cards: int) -> str:
    words = [f"{each} (mortgaged)" if each.mortgaged else str(each) for each in deeds]
    return " and ".join(words + [amount_text(currency, cash)] * (cash > 0) + ["a jail card"] * cards) or "nothing"


class _Prompter:
    def __init__(self, moment: Moment) -> None:
        assert moment.question
        self._moment, self._window, self._question = moment, moment.window, moment.question
        self._me, self._rules = moment.window.players[moment.lineup.seat], moment.window.game.rules
        self._fine = self._money(moment.table.board.fine)

    def prompt(self) -> Prompt:
        kind, a, b = self._question
        if kind in MANAGING:
            return self._managing()
        return getattr(self, f"_{DECISIONS[kind]}")(*KINDS[kind](self._window, self._me.seat).arguments(a, b))

    def _money(self, amount: int) -> str:
        return amount_text(self._window.game.currency, amount)

    def _choices(self, *answers: tuple[str, Any]) -> list[Choice]:
        return [Choice(label, {DECISIONS[self._question.kind]: answer}) for label, answer in answers]

    def _managing(self) -> Prompt:
        me, mover, plan = self._me, self._window.play.seat, going_on(self._moment)
        steps = self._window.consult(codes.LEGAL_STEPS, me.seat)
        reminder = " You can build, under Deeds." * any(each % codes.ACTIONS == codes.BUILD for each in steps)
        if not self._moment.is_before_throw:
            return Prompt(f"You have moved.{reminder}", [Choice("End turn", plan)])
        if mover != me.seat:
            return Prompt(f"{self._window.names[mover]} is about to throw.{reminder}", [Choice("Go on", plan)])
        choices = [Choice("Go on" if me.jailed else "Throw", plan)]
        if me.jail_cards:
            choices.append(Choice(f"Sell a jail card for {self._fine} first", {**plan, "sells_card": True}))
        return Prompt(f"It is your turn{', and you are in jail' * me.jailed}.{reminder}", choices)

    def _buys(self, square: Square) -> Prompt:
        short = f" You would have to raise {self._money(square.price - self._me.cash)}." * (
            square.price > self._me.cash
        )
        decline = "Auction it" if self._rules.auctions else "Leave it"
        choices = self._choices((f"Buy for {self._money(square.price)}", True), (decline, False))
        return Prompt(f"{square} is for sale.{short}", choices, [square])

    def _bids(self, square: Square) -> Prompt:
        least, most = self._rules.opening_bid, self._me.raisable
        text = f"{square} is auctioned. Its price is {self._money(square.price)}."
        if most < least:
            return Prompt(f"{text} You cannot pay the opening bid.", self._choices(("No bid", 0)), [square])
        choices = [Choice("Bid", lambda amount: {"bids": amount}), *self._choices(("No bid", 0))]
        bidding = Bidding(least, most, max(least, min(square.price, self._me.cash)))
        return Prompt(f"{text} Name your limit: you pay only what it takes to win.", choices, [square], bidding)

    def _in_jail(self) -> Prompt:
        stay = [("Throw for a double", "stay")] * (not self._question.a)
        card = [("Use a jail card", "card")] * bool(self._me.jail_cards)
        tries = "You must leave." if self._question.a else f"This is try {self._me.failed_tries + 1} of 3."
        return Prompt(f"You are in jail. {tries}", self._choices(*stay, *card, (f"Pay {self._fine}", "pay")))

    def _raises(self, amount: int) -> Prompt:
        short = self._money(amount - self._me.cash)
        return Prompt(f"You must pay {self._money(amount)}, and are {short} short. Choose what to mortgage or sell.")

    def _accepts(self, offer: Offer) -> Prompt:
        currency = self._window.game.currency
        gets = gifts_in_words(currency, offer.gets, offer.cash, offer.jail_cards)
        gives = gifts_in_words(currency, offer.gives, -offer.cash, -offer.jail_cards)
        choices = self._choices(("Refuse", False), ("Accept", True))
        choices.append(Choice("Refuse all until my next move", {REFUSING_ALL: True}))
        return Prompt(f"{offer.partner} offers you {gets} for {gives}.", choices, [*offer.gives, *offer.gets])

    def _moves(self, options: tuple[Square, ...]) -> Prompt:
        choice = self._window.play.choice
        draws_again = self._question.a == codes.A_CARD and choice.again != codes.NOBODY
        labels = ["Draw again" if draws_again and each == self._me.square else each.name for each in options]
        choices = self._choices(*((label, each.name) for label, each in zip(labels, options, strict=True)))
        return Prompt("Choose where to go.", choices, options if len(options) < len(self._window.squares) else ())

    def _lifts(self, square: Square) -> Prompt:
        choices = self._choices(("Leave it mortgaged", False), (f"Lift for {self._money(square.mortgage)}", True))
        return Prompt(f"{square} came to you mortgaged. To lift that later costs interest again.", choices, [square])

    def _pays_share(self, square: Square, share: int) -> Prompt:
        flat = f"The flat {self._money(square.tax)}", False
        of_worth = f"{self._money(share)}, as a share of your worth", True
        choices = self._choices(*((of_worth, flat) if share < square.tax else (flat, of_worth)))
        return Prompt(f"Choose how to pay {square}.", choices, [square])

    def _bids_for_building(self, sites: tuple[Square, ...]) -> Prompt:
        def bid_for(site: Square) -> Choice:
            return Choice(f"Bid for {site}", lambda amount: {"bids_for_building": [site.name, amount]})

        _, is_hotel, asked_for = self._question
        cost = min(each.house_cost for each in sites)
        choices = [*map(bid_for, sites), *self._choices(("No bid", None)) * (asked_for == codes.NOBODY)]
        text = f"The bank is short of {'hotels' if is_hotel else 'houses'}, so one is auctioned. Name your limit."
        return Prompt(text, choices, sites, Bidding(cost, self._me.cash, cost))

    def _sells_card(self) -> Prompt:
        choices = self._choices(("Keep it", False), (f"Sell it for {self._fine}", True))
        return Prompt("You hold a jail card, which the bank would buy.", choices)
