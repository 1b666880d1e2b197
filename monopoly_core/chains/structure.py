"""Which states lead to which, and where a chain ends up.

A *class* is a largest set of states that all lead to one another. It is *closed* if nothing leaves it.
Its *period* is the greatest common divisor of the lengths of its loops.
A *mask* picks out some states: it is an array with True or False for each state.
"""

import numpy as np
import scipy.sparse

from .elimination import Stay, balance
from .linear import is_exact, product, zeros


def communicating_classes(matrix: np.ndarray) -> list[tuple[np.ndarray, bool]]:
    """Each class as (its states, whether it is closed), in the order of their first states."""
    graph = scipy.sparse.csr_array(matrix.astype(bool))
    _, class_of = scipy.sparse.csgraph.connected_components(graph, connection="strong")
    # For each possible step, the class that it starts in and the class that it ends in.
    sources = class_of.repeat(np.diff(graph.indptr))
    targets = class_of[graph.indices]
    not_closed = set(sources[sources != targets].tolist())
    in_order = dict.fromkeys(class_of.tolist())
    return [(np.flatnonzero(class_of == each), each not in not_closed) for each in in_order]


def closed_classes(matrix: np.ndarray) -> list[np.ndarray]:
    return [states for states, closed in communicating_classes(matrix) if closed]


def period(matrix: np.ndarray, states: np.ndarray) -> int:
    """The period of a class; 0 for a state that the chain never returns to."""
    graph = scipy.sparse.csr_array(matrix[np.ix_(states, states)].astype(bool))
    depth = scipy.sparse.csgraph.shortest_path(graph, unweighted=True, indices=0).astype(int)
    # Each step gives two paths from the first state to the step's target: the shortest, and one through this step.
    # The period is the greatest common divisor of the differences in their lengths.
    sources, targets = graph.nonzero()
    return int(np.gcd.reduce(depth[sources] + 1 - depth[targets]))


def reachable(matrix: np.ndarray, origins: np.ndarray) -> np.ndarray:
    """A mask of the states that can be reached, in zero or more steps, from a mask of origins."""
    steps = matrix.astype(bool)
    seen = origins.copy()
    frontier = origins
    while frontier.any():
        frontier = steps[frontier].any(axis=0) & ~seen
        seen |= frontier
    return seen


def stationary(matrix: np.ndarray, states: np.ndarray) -> np.ndarray:
    """The one stationary distribution that lives on a closed class."""
    distribution = zeros(len(matrix), is_exact(matrix))
    within_class = matrix if len(states) == len(matrix) else matrix[np.ix_(states, states)]
    distribution[states] = balance(within_class)
    return distribution


def first_entry(matrix: np.ndarray, start: np.ndarray, inside: np.ndarray) -> np.ndarray:
    """For each masked state, the chance that the chain reaches it first of them all. It may reach none."""
    on_the_way = reachable(matrix.T, inside) & ~inside  # the transpose follows the steps backward
    visits = Stay(matrix, on_the_way).visits(start[on_the_way])
    entry = zeros(len(matrix), is_exact(matrix))
    entry[inside] = start[inside] + product(visits, matrix[np.ix_(on_the_way, inside)])
    return entry


def destinations(matrix: np.ndarray, start: np.ndarray) -> list[tuple[np.ndarray, float]]:
    """The closed classes that the chain can end up in, each with the chance that it does."""
    classes = closed_classes(matrix)
    if len(classes) > 1:
        possible = reachable(matrix, start != 0)
        classes = [states for states in classes if possible[states[0]]]
    if len(classes) == 1:
        return [(classes[0], 1)]
    in_a_class = np.isin(np.arange(len(matrix)), np.concatenate(classes))
    entry = first_entry(matrix, start, in_a_class)
    return [(states, entry[states].sum()) for states in classes]


def long_run(matrix: np.ndarray, start: np.ndarray) -> np.ndarray:
    """The expected share of time in each state. It exists for every chain, periodic or reducible."""
    shares = zeros(len(matrix), is_exact(matrix))
    for states, chance in destinations(matrix, start):
        shares += chance * stationary(matrix, states)
    return shares


def watched_on(matrix: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """The matrix of the chain seen only when it stands on a kept state, which it must be sure to come back to."""
    hidden = ~kept
    # From each hidden state, the chance of coming back at each kept one.
    comeback = Stay(matrix, hidden).totals(matrix[np.ix_(hidden, kept)])
    by_a_detour = product(matrix[np.ix_(kept, hidden)], comeback)
    return matrix[np.ix_(kept, kept)] + by_a_detour
