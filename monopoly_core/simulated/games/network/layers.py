"""From each player's inputs to each player's chance of winning.

Every player passes through the same three layers. The second and third also read the mean of all players' units, so
one set of weights serves any number of players. Each player ends with a score, and its chance is proportional to the
exponential of that score.

The sums are taken in a fixed order, so that every machine gets the same ones, and `master` plays the same games.
"""

import math
from typing import Any

import numpy as np

from ...runtime.compiling import inlined
from ...runtime.linking import finder, hot, typed
from .features import describe
from .layout import NARROW, SEATS, WIDE, Inputs, Judgement, Narrow, Network, Wide

network_at = finder(Network)
_ZERO: Any = np.float32(0)


@typed
def judge(net: Network, j: Judgement) -> None:
    """Fill `j.chances` from `j.scene`."""
    describe(net, j)
    weights, total = net.weights, 0.0
    for seat in range(j.scene.players):
        if j.scene.tokens[seat].alive:
            _first_layer(j.first[seat], net, j.inputs[seat])
    _later_layer(j, j.second, j.first, weights.second, weights.second_table, weights.second_bias, WIDE)
    _later_layer(j, j.third, j.second, weights.third, weights.third_table, weights.third_bias, NARROW)
    for seat in range(j.scene.players):
        score = 0.0
        for unit in range(NARROW if j.scene.tokens[seat].alive else 0):
            score += max(j.third[seat].units[unit], _ZERO) * weights.last.units[unit]
        j.chances[seat] = math.exp(score) * j.scene.tokens[seat].alive
        total += j.chances[seat]
    for seat in range(j.scene.players):
        j.chances[seat] /= total


@hot
def _first_layer(out: Wide, net: Network, inputs: Inputs) -> None:
    rows, numbers, values = net.weights.first, inputs.numbers, inputs.values
    for unit in range(WIDE):
        out.units[unit] = 0
    for at in range(inputs.count, inputs.count + 3):
        values[at] = 0
    for at in range(0, inputs.count, 4):  # four rows at a time are much quicker than one
        a, b, c, d = values[at], values[at + 1], values[at + 2], values[at + 3]
        p, q, r, s = rows[numbers[at]], rows[numbers[at + 1]], rows[numbers[at + 2]], rows[numbers[at + 3]]
        for unit in range(WIDE):
            out.units[unit] += (a * p.units[unit] + b * q.units[unit]) + (c * r.units[unit] + d * s.units[unit])


@inlined
def _later_layer(j: Judgement, out: Any, given: Any, own: Any, table: Any, bias: Narrow, width: int) -> None:
    """Set the negative units of the layer before to 0, and weigh them and their mean."""
    mean, share = given[SEATS].units, np.float32(1 / j.alive)
    for unit in range(width):
        mean[unit] = 0
    for seat in range(j.scene.players):
        units = given[seat].units
        for unit in range(width if j.scene.tokens[seat].alive else 0):
            units[unit] = max(units[unit], _ZERO)
            mean[unit] += share * units[unit]
    _weigh(out[SEATS], bias, table, given[SEATS], width)
    for seat in range(j.scene.players):
        if j.scene.tokens[seat].alive:
            _weigh(out[seat], out[SEATS], own, given[seat], width)


@inlined
def _weigh(out: Narrow, start: Narrow, rows: Any, given: Any, width: int) -> None:
    """out = start + given @ rows"""
    for unit in range(NARROW):
        out.units[unit] = _eight(rows, given, 0, unit) + start.units[unit]
    for first in range(8, width, 8):
        for unit in range(NARROW):
            out.units[unit] += _eight(rows, given, first, unit)


@inlined
def _eight(rows: Any, given: Any, first: int, unit: int) -> Any:
    total = _ZERO
    for at in range(8):
        total += given.units[first + at] * rows[first + at].units[unit]
    return total
