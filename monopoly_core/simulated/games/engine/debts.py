"""Paying a debt: from cash, then by raising more, and failing that, bankruptcy."""

from ...runtime.linking import hot, typed
from .buildings import set_buildings
from .codes import BANK, FORFEITS, GOES_BANKRUPT, INTEREST, LIFT, LIFTS, NOBODY, OWES, POT, REMAINS
from .decks import hand_card, held_card, put_back
from .ledger import convey, interest, pay, record
from .market import auction
from .questions import ask, is_asked
from .raising import can_raise, raise_cash
from .steps import step_at, take_step
from .table import Table


@hot
def charge(t: Table, debtor: int, creditor: int, amount: int, reason: int, square: int) -> None:
    """The debtor pays in full or goes bankrupt. Once the game is decided, nothing more is due."""
    if t.play.seats[debtor].bankrupt or t.play.over:
        return
    if t.play.cash[debtor] >= amount or _raises_or_fails(t, debtor, creditor, amount, reason, square):
        pay(t, debtor, creditor, amount, reason, square)


@typed
def _raises_or_fails(t: Table, debtor: int, creditor: int, amount: int, reason: int, square: int) -> bool:
    record(t, OWES, debtor, creditor, amount, reason, square)
    if can_raise(t, debtor, amount):
        raise_cash(t, debtor, amount)
        return True
    creditor = BANK if creditor == POT else creditor
    due = _go_bankrupt(t, debtor, creditor)
    if due and not t.play.over:  # interest on the mortgages taken over, which can ruin the creditor in turn
        if t.play.cash[creditor] < due:
            record(t, OWES, creditor, BANK, due, INTEREST, NOBODY)
        if can_raise(t, creditor, due):
            raise_cash(t, creditor, due)
            pay(t, creditor, BANK, due, INTEREST, NOBODY)
            offer_lifts(t, creditor)
        else:
            _go_bankrupt(t, creditor, BANK)
    return False


@typed
def offer_lifts(t: Table, seat: int) -> None:
    """A player who has just got a mortgaged deed, and paid its interest, may lift the mortgage with none added."""
    player = t.play.seats[seat]
    for index in range(player.deed_count if is_asked(t, seat, LIFTS) else 0):
        square = player.deeds[index]
        lot, affordable = t.play.lots[square], t.board.squares[square].mortgage <= t.play.cash[seat]
        just_got = lot.mortgaged and lot.interest_paid_on_turn == t.play.turns
        if just_got and affordable and ask(t, seat, LIFTS, square, 0):
            take_step(t, seat, step_at(square, LIFT))


@typed
def punish_fouls(t: Table) -> None:
    """Each player who fouled gives everything up to the bank."""
    while t.play.fouls:
        t.play.fouls = 0
        for seat in range(t.play.players):
            if t.play.seats[seat].fouled and not t.play.seats[seat].bankrupt:
                record(t, FORFEITS, seat, 0, 0, 0, 0)
                _go_bankrupt(t, seat, BANK)


@typed
def _go_bankrupt(t: Table, debtor: int, creditor: int) -> int:
    """Sell the buildings, and give all else to the creditor. The bank auctions its deeds. Returns the interest due."""
    play, player = t.play, t.play.seats[debtor]
    for index in range(player.deed_count):
        set_buildings(t, player.deeds[index], 0)
    player.bankrupt, player.jailed = 1, 0
    play.alive -= 1
    record(t, GOES_BANKRUPT, debtor, creditor, 0, 0, 0)
    play.over |= int(play.alive < 2 or play.players - play.alive == t.rules.end_after_bankruptcies)
    pay(t, debtor, creditor, play.cash[debtor], REMAINS, NOBODY)
    while player.jail_cards:
        if creditor == BANK:
            put_back(t, held_card(t, debtor))
        else:
            hand_card(t, held_card(t, debtor), creditor)
    due = 0
    while player.deed_count:
        square = player.deeds[player.deed_count - 1]
        convey(t, square, NOBODY if creditor == BANK else creditor)
        due += play.lots[square].mortgaged * interest(t, square)
        if creditor == BANK and not play.over:
            auction(t, square)
    return due
