"""Warnings for a simulation whose 95% intervals would not cover the truth 95% of the time."""

import math

import numpy as np

from .forecast import forecast_of
from .plan import Plan
from .results import Tally

# A bias of this many standard errors takes a 95% interval down to 94%.
_TOLERABLE_BIAS = 0.3
_CIRCLING = 0.1
_FEWEST_BATCHES = 60
_FEWEST_EVENTS = 20
_LONGEST_PRACTICAL_WARM_UP = 10**8


def start_doubt(plan: Plan, tally: Tally) -> str:
    """A warning if the start of each game still biases an estimate of the long run, and otherwise ""."""
    if plan.game_length or tally.batches < 2:
        return ""
    forecast, length = forecast_of(plan.game), max(1, plan.rolls // tally.games)
    bias = forecast.start_bias(plan.warm_up, length)
    scores = abs(bias) / np.maximum(tally.standard_errors(), 1 / plan.rolls)
    if scores.max() > _TOLERABLE_BIAS:
        worst = plan.game.places[scores.argmax()]
        cause = f"that shifts the odds of {worst!r} by about {scores.max():,.1f} standard errors"
        # The standard error may shrink along with the bias, so ask for a bias of less than one rest in all.
        needed = plan.warm_up + forecast.fading(plan.warm_up, length) * math.log(10 * plan.rolls * abs(bias).max())
        if needed == math.inf and abs(bias).sum() < _CIRCLING:  # a wider spread of starts averages it away
            needed = 10 * plan.warm_up * scores.max()
    elif plan.warm_up < (needed := _warm_up_for_known_decks(plan)):
        cause = "the counted rolls meet some cards of a deck more often than others"
    else:
        return ""
    fix = f"Set warm_up={_round_up(needed)}, or use" if needed < _LONGEST_PRACTICAL_WARM_UP else "Use"
    return (
        f"on this board a token still remembers its start after {plan.warm_up:,} uncounted rolls, and {cause}. "
        f"More rolls will not help. {fix} game_length to study games from the start, or odds for the exact long run."
    )


def error_bar_doubt(plan: Plan, tally: Tally) -> str:
    """A warning if the standard errors rest on too few games or too few visits, and otherwise ""."""
    if tally.batches < 2:
        return ""
    if tally.batches < _FEWEST_BATCHES:
        return (
            f"stderr rests on only {tally.batches} games, so 1.96 of it covers less than 95%. Use more rolls, "
            f"or Student's t with {tally.batches - 1} degrees of freedom."
        )
    shares, errors = tally.rests.astype(float) / len(tally), tally.standard_errors()
    # Rests may come in clumps. A share made of n independent clumps is about √n standard errors.
    rare = forecast_of(plan.game).possible(plan.game_length, plan.in_turns) & (shares**2 <= _FEWEST_EVENTS * errors**2)
    if not rare.any():
        return ""
    names = [repr(plan.game.places[place]) for place in np.flatnonzero(rare)]
    listed = ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")
    return f"too few games rested on {listed} for stderr to be trusted there. Use more rolls."


def _warm_up_for_known_decks(plan: Plan) -> float:
    """The uncounted rolls that are needed when every game starts at the top of decks in a known order.

    The number of draws in the warm-up must vary enough to blur where in a deck the counting begins. After n draws it
    varies by about √n, which damps a pattern in a deck of m cards by exp(-2π²n/m²).
    """
    if isinstance(plan.decks, str):
        return 0
    needs = [0.0]
    for number, deck in enumerate(plan.game.decks):
        if len({card.move for card in deck.cards}) > 1 and (rate := forecast_of(plan.game).draws_per_roll(number)):
            needs.append(len(deck.pile) ** 2 / (16 * rate))
    return max(needs)


def _round_up(number: float) -> int:
    unit = 10 ** int(math.log10(max(number, 1)))
    return math.ceil(number / unit) * unit
