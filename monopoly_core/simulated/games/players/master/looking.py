"""What every decision of the master needs: the game as a scene, the network's verdict, and the expert's advice."""

from ....runtime.linking import function_at, hot, typed
from ...engine.ledger import has_whole_set
from ...engine.table import Table
from ...network.layers import judge, network_at
from ...network.scenes import look
from .wits import Wits


@hot
def ask_expert(t: Table, wits: Wits, seat: int, question: int, a: int, b: int) -> int:
    return function_at(wits.expert)(t.address, wits.mind, seat, question, a, b)


@typed
def look_ahead(t: Table, wits: Wits, is_between_turns: bool) -> None:
    """Show the network the game as it will stand at the next throw."""
    throws_again = t.play.doubles > 0 and not t.play.seats[t.play.seat].jailed
    look(
        t, wits.judgement.scene, t.play.seat if is_between_turns or throws_again else (t.play.seat + 1) % t.play.players
    )


@hot
def chance(wits: Wits, seat: int) -> float:
    """Judge the scene, and return this player's chance."""
    judge(network_at(wits.network), wits.judgement)
    return wits.judgement.chances[seat]


@hot
def deed_at(t: Table, square: int) -> int:
    """The number by which a scene knows this square."""
    deed = int(t.board.sets[t.board.squares[square].set].first)
    while t.board.members[deed] != square:
        deed += 1
    return deed


@hot
def moment(t: Table) -> int:
    """A number that rises with each turn and each throw."""
    return t.play.turns + t.play.rolls


@hot
def is_interrupting(t: Table, wits: Wits) -> bool:
    return wits.acting_at == t.play.rolls


@typed
def means_of(t: Table, seat: int) -> int:
    """A player's cash, and what it could borrow on the deeds that it cannot build on."""
    player, means = t.play.seats[seat], t.play.cash[seat] + t.play.seats[seat].credit
    for index in range(player.deed_count if player.whole_sets else 0):
        deed = t.board.squares[player.deeds[index]]
        if deed.house_cost and has_whole_set(t, seat, deed.set) and not t.play.lots[player.deeds[index]].mortgaged:
            means -= deed.mortgage
    return means
