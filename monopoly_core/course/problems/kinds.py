"""What a problem is. Whatever differs between two students' questions is in bold."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

import numpy as np

from ...exercises.answers import Tries
from ..boards import Board

LONG_RUN = "pi = np.linalg.solve((I - P + 1).T, np.ones(len(P)))  # πP = π, and the shares add up to 1"


class Problem(NamedTuple):
    """A question that is marked automatically.

    `solution` is code that sets `answer`. If the student writes a function, `answer` lists its results for the `tries`.
    """

    question: str
    hint: str
    method: str
    solution: str
    answer: Any
    tries: Tries = ()


class Proof(NamedTuple):
    question: str
    model_answer: str


Maker = Callable[[Board, Random], Problem | Proof]


class Kind(NamedTuple):
    name: str
    chapter: str
    points: int
    make: Maker
    by_hand: bool


def kind(chapter: str, points: int = 1, by_hand: bool = False) -> Callable[[Maker], Kind]:
    return lambda make: Kind(make.__name__, chapter, points, make, by_hand)


def random_rows(draw: Random, totals: Sequence[int]) -> list[list[float]]:
    """A square matrix whose row i adds up to `totals[i]` tenths. Its rows differ, so that a wrong function fails."""
    while True:
        rows = [draw.choices(range(len(totals)), k=total) for total in totals]
        matrix = np.array([np.bincount(row, minlength=len(totals)) for row in rows]) / 10
        if (
            len(np.unique(matrix, axis=0)) == len(totals)
            and (matrix != matrix.T).any()
            and matrix.diagonal().max() < 0.8
        ):
            return matrix.tolist()
