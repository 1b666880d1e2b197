"""The network in NumPy, with its gradient, and gradient descent by Adam. network/layers.py describes the layers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse
from scipy.special import softmax

from monopoly_core.simulated.games.network.layout import Weights
from monopoly_core.simulated.games.network.loading import Matrices, matrices_of

from .lessons import Lesson

_LATER_LAYERS = ("second", "third")
_BATCH = 1024  # positions
_DECAY = 0.02  # of the weights in each step, times the rate of learning


def first_weights(rng: np.random.Generator) -> dict[str, np.ndarray]:
    def spread(name: str, rows: int) -> float:
        return 0 if name.endswith("bias") else 0.1 if name in ("first", "last") else rows**-0.5

    shapes = {name: matrix.shape for name, matrix in matrices_of(Weights()).items()}
    return {name: rng.normal(0, spread(name, shape[0]), shape).astype(np.float32) for name, shape in shapes.items()}


def forward(weights: Matrices, inputs: sparse.csr_array, players: int) -> tuple[np.ndarray, list[np.ndarray]]:
    """The chances, with a row for each position, and each layer's units, with a row for each player."""
    layers = [np.maximum(inputs @ weights["first"], 0)]
    for name in _LATER_LAYERS:
        shared = _sums(layers[-1], players) / players @ weights[f"{name}_table"] + weights[f"{name}_bias"]
        layers.append(np.maximum(layers[-1] @ weights[name] + shared.repeat(players, 0), 0))
    return softmax((layers[-1] @ weights["last"]).reshape(-1, players), axis=1), layers


def gradient(weights: Matrices, lesson: Lesson) -> tuple[dict[str, np.ndarray], float]:
    """The gradient of the summed cross-entropy, by backpropagation, and the sum of the squared errors."""
    players = lesson.players
    chances, layers = forward(weights, lesson.inputs, players)
    errors = (chances - lesson.chances).ravel()
    slopes, back = {"last": errors @ layers[-1]}, np.outer(errors, weights["last"]) * (layers[-1] > 0)
    for name, given in zip(_LATER_LAYERS[::-1], layers[-2::-1], strict=True):
        shared = _sums(back, players)
        slopes[name], slopes[f"{name}_bias"] = given.T @ back, shared.sum(0)
        slopes[f"{name}_table"] = _sums(given, players).T @ shared / players
        back = (back @ weights[name].T + (shared @ weights[f"{name}_table"].T / players).repeat(players, 0)) * (
            given > 0
        )
    return slopes | {"first": lesson.inputs.T @ back}, float(errors @ errors)


def _sums(units: np.ndarray, players: int) -> Any:
    """The sum of the rows of each position."""
    return sum(units[seat::players] for seat in range(players))


class Learner:
    """`state` holds the weights, Adam's two moments, and a running mean of the weights, which is what gets used."""

    def __init__(self, weights: Matrices) -> None:
        self._names = list(weights)
        self.state = {f"{kind} {name}": each.copy() for kind in ("now", "mean") for name, each in weights.items()}
        self.state |= {f"{kind} {name}": 0 * each for kind in ("drift", "square") for name, each in weights.items()}

    def weights(self, kind: str = "mean") -> dict[str, np.ndarray]:
        return {name: self.state[f"{kind} {name}"] for name in self._names}

    def learn(self, lessons: Sequence[Lesson], rate: float, rng: np.random.Generator) -> float:
        """Go once through the lessons in a random order. Returns the root mean square of the errors on the way."""
        mixed = [
            _shuffled([each for each in lessons if each.players == n], rng)
            for n in sorted({each.players for each in lessons})
        ]
        steps, squares = max(sum(len(each.chances) for each in mixed) // _BATCH, 1), 0.0
        for step in range(steps):
            parts = [gradient(self.weights("now"), _slice(each, step, steps)) for each in mixed]
            squares += sum(part[1] for part in parts)
            for name in self._names:
                self._descend(name, sum(part[0][name] for part in parts) / _BATCH, rate)
        return (squares / sum(each.chances.size for each in mixed)) ** 0.5

    def _descend(self, name: str, slope: Any, rate: float) -> None:
        now, mean, drift, square = (self.state[f"{kind} {name}"] for kind in ("now", "mean", "drift", "square"))
        slope += 1e-12  # or the moments of unused weights fade into subnormal numbers, which are very slow
        drift += 0.1 * (slope - drift)
        square += 0.005 * (slope * slope - square)
        now -= rate * (drift / (np.sqrt(square) + 1e-5) + _DECAY * now)
        mean += 0.01 * (now - mean)


def _shuffled(lessons: list[Lesson], rng: np.random.Generator) -> Lesson:
    players, chances = lessons[0].players, np.concatenate([each.chances for each in lessons])
    order = rng.permutation(len(chances))
    rows = (order[:, None] * players + np.arange(players)).ravel()
    return Lesson(players, sparse.vstack([each.inputs for each in lessons], "csr")[rows], chances[order])


def _slice(lesson: Lesson, step: int, steps: int) -> Lesson:
    first, end = (len(lesson.chances) * each // steps for each in (step, step + 1))
    return Lesson(
        lesson.players, lesson.inputs[first * lesson.players : end * lesson.players], lesson.chances[first:end]
    )
