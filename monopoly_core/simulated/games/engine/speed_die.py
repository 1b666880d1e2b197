"""The Speed Die's choices, and Mr. Monopoly's move."""

from ...runtime.linking import hot, typed
from .codes import BUS, MOVES, NO_DEED, NOBODY
from .ledger import owes_rent
from .questions import ask, foul
from .table import Table


@hot
def option_count(t: Table, kind: int) -> int:
    """How many moves there are to choose from: the sum, and then each white die or each distance up to a lap."""
    return 1 + (t.board.die_count if kind == BUS else t.board.size)


@typed
def steps_of_option(t: Table, kind: int, option: int) -> int:
    if option:
        return t.play.faces[option - 1] if kind == BUS else option
    total = 0 if kind == BUS else t.play.faces[0]
    for die in range(t.board.die_count):
        total += t.play.faces[die]
    return total


@typed
def chosen_steps(t: Table, seat: int, kind: int) -> int:
    option = ask(t, seat, MOVES, kind, 0)
    if option >= option_count(t, kind):
        foul(t, seat)
        option = 0
    return steps_of_option(t, kind, option)


@typed
def steps_to_next_stop(t: Table, seat: int) -> int:
    """The distance to the next unsold property or, if all are sold, to the next where rent is owed. 0 means none."""
    unsold = 0
    for group in range(t.board.set_count):
        unsold += t.play.sets[group].unsold
    for steps in range(1, t.board.size):
        square = (t.play.seats[seat].square + steps) % t.board.size
        for_sale = t.board.squares[square].kind != NO_DEED and t.play.lots[square].owner == NOBODY
        if for_sale if unsold else owes_rent(t, seat, square):
            return steps
    return 0
