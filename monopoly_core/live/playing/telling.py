"""What has happened lately, told as a replay tells it, but with one sentence for a run of building or mortgaging."""

from itertools import groupby
from typing import Any

import numpy as np

from ...coach.reviews.wording import joined
from ...model.currency import amount_text
from ...model.prices import HOTEL
from ...simulated.games.engine import codes
from ...simulated.games.engine.table import Event
from ...simulated.games.story import Teller
from .moments import Moment

_TURNS_TOLD = 40
_STEPS = {
    codes.BUILDING: "{name} builds for {amount}: {buildings}.",
    codes.SALE: "{name} sells buildings for {amount}: {buildings}.",
    codes.LOAN: "{name} mortgages {deeds} for {amount}.",
    codes.REDEMPTION: "{name} pays {amount} to lift the mortgage on {deeds}.",
}


def story_of(moment: Moment, seen: tuple[int, int]) -> list[dict[str, Any]]:
    """The last turns. The one in which the person last moved is told in two parts, of which the second is new."""
    setup = moment.lineup.setup
    teller = Teller(setup.game, setup.names, {fault.seat: fault for fault in moment.history.faults})
    parts = []
    for number in range(max(0, len(moment.turns) - _TURNS_TOLD), len(moment.turns)):
        _, mover, events = moment.turns[number]
        old = len(events) if number < seen[0] else seen[1] if number == seen[0] else 0
        parts += [(mover, events[:old], False), (mover, events[old:], True)]
    return [
        {"mover": mover, "text": _told(moment, teller, events), "isNew": is_new}
        for mover, events, is_new in parts
        if len(events)
    ]


def _told(moment: Moment, teller: Teller, events: np.ndarray) -> str:
    sentences = []
    for step, run in groupby(events.tolist(), lambda row: _step_in(Event(*row))):
        rows = list(run)
        sentences.append(_steps_told(moment, *step, [Event(*row) for row in rows]) if step else teller.story(rows))
    return " ".join(filter(None, sentences))


def _step_in(event: Event) -> tuple[int, int] | None:
    """The player and the kind of payment, if the event is part of building, selling, mortgaging or lifting."""
    if event.kind == codes.BUILT:
        return event.seat, codes.BUILDING if event.b > event.c else codes.SALE
    if event.kind == codes.PAYS and event.c in _STEPS:
        return event.a if event.seat == codes.BANK else event.seat, event.c
    return None


def _steps_told(moment: Moment, seat: int, reason: int, events: list[Event]) -> str:
    game, payments = moment.lineup.setup.game, [each for each in events if each.kind == codes.PAYS]
    built = {game.labels[each.a]: each.b for each in events if each.kind == codes.BUILT}
    words = {0: "no house", 1: "1 house", HOTEL: "a hotel"}
    levels = {count: joined(name for name in built if built[name] == count) for count in sorted(built.values())}
    return _STEPS[reason].format(
        name=moment.lineup.setup.names[seat],
        amount=amount_text(game.currency, sum(each.b for each in payments)),
        deeds=joined(game.labels[each.d] for each in payments),
        buildings="; ".join(f"now {words.get(count, f'{count} houses')} on {names}" for count, names in levels.items()),
    )
