"""The compiled simulator of one token.

The rules are a table (see automaton.py). A token is at a *node*: about to roll, or about to draw. A node says which
*tape* of throws or cards to read (see tapes.py), and where its row of *edges* begins. The symbol that is read picks an
edge, and the edge gives the next node. So a step has no branch, and only counts its edge. Every tally is worked out
from those counts afterwards.

Each step must wait for the one before it, so many tokens walk side by side, each in a *lane*, to keep the processor
busy. With fewer than 16 lanes, the processor stalls on cursors that it has only just written.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import int64, uint64

from ..runtime.compiling import EntryPoint, compiled
from ..runtime.generator import below
from .tapes import BLOCK, LANES, Sources, Tapes, gather_decks, top_up

# A node is (first edge << TAPE_BITS) + tape × LANES. The token starts at node 0.
TAPE_BITS = 16
_TAPE_MASK = 2**TAPE_BITS - 1


class Walk(NamedTuple):
    """The table of edges, each lane's node and the rolls that it has `left`, and how often each edge was taken.

    `rests_so_far` has a row for each batch and a column for each place. A last column takes the edges that end in a
    draw.
    """

    edges: np.ndarray
    rests: np.ndarray
    nodes: np.ndarray
    left: np.ndarray
    counts: np.ndarray
    uncounted: np.ndarray
    rests_so_far: np.ndarray
    stop: np.ndarray


@compiled
def _step(node: Any, lane: Any, cursors: Any, cells: Any, edges: Any, counts: Any) -> Any:
    tape = (node & uint64(_TAPE_MASK)) + lane
    cursor = cursors[tape]
    cursors[tape] = cursor + uint64(1)
    edge = (node >> uint64(TAPE_BITS)) + uint64(cells[cursor])
    counts[edge] += 1
    return edges[edge]


@compiled
def _walk_together(nodes: Any, steps: int, cursors: Any, cells: Any, edges: Any, counts: Any) -> None:
    for _ in range(steps):
        for lane in range(LANES):
            nodes[lane] = _step(nodes[lane], uint64(lane), cursors, cells, edges, counts)


@compiled
def _play(walk: Walk, counts: Any, tapes: Tapes, sources: Sources) -> None:
    """Make exactly left[lane] rolls in each lane. A step uses at most one throw, so no block overshoots."""
    nodes, left, cursors, ends = walk.nodes, walk.left, tapes.cursors, tapes.ends
    while not walk.stop[0]:
        steps = BLOCK
        for lane in range(LANES):
            steps = min(steps, left[lane])
        if steps == 0:
            break
        for source in range(len(sources.modes)):
            fewest, first = BLOCK, uint64(source * LANES)
            for lane in range(LANES):
                fewest = min(fewest, int64(ends[first + uint64(lane)] - cursors[first + uint64(lane)]))
            if fewest < steps:
                top_up(tapes, sources, source, (0, LANES), steps, left)
        for lane in range(LANES):
            left[lane] += int64(cursors[lane])
        _walk_together(nodes, steps, cursors, tapes.cells, walk.edges, counts)
        for lane in range(LANES):
            left[lane] -= int64(cursors[lane])

    for lane in range(LANES):  # the stragglers finish one by one
        node, rolls = nodes[lane], left[lane]
        while (uint64(rolls) | node & uint64(_TAPE_MASK)) and not walk.stop[0]:
            tape = node & uint64(_TAPE_MASK)
            if cursors[tape + uint64(lane)] == ends[tape + uint64(lane)]:
                left[lane] = rolls + 1
                top_up(tapes, sources, int64(tape) // LANES, (lane, lane + 1), 1, left)
            rolls -= int64(tape == 0)
            node = _step(node, uint64(lane), cursors, tapes.cells, walk.edges, counts)
        nodes[lane], left[lane] = node, rolls


@EntryPoint
def play_batches(batches: Any, warm_up: int, walk: Walk, tapes: Tapes, sources: Sources) -> None:
    """Play batches, each (games, rolls in each, games with one roll more), and fill in the walk's counts."""
    for batch in range(len(batches)):
        games, length, longer = batches[batch, 0], batches[batch, 1], batches[batch, 2]
        for first in range(0, games, LANES):
            gather_decks(tapes, sources)
            uncounted_rolls = warm_up + below(tapes.state, warm_up + 1)
            for lane in range(LANES):
                walk.nodes[lane], walk.left[lane] = 0, uncounted_rolls
            if uncounted_rolls:
                _play(walk, walk.uncounted, tapes, sources)
            for lane in range(min(LANES, games - first)):
                walk.left[lane] = length + (first + lane < longer)
            _play(walk, walk.counts, tapes, sources)
        _add_up_rests(walk, batch)


@EntryPoint
def play_turns(batches: Any, ends_turn: Any, walk: Walk, tapes: Tapes, sources: Sources) -> None:
    """As `play_batches`, for games of a given number of turns. Their rolls are not known ahead, so lanes go singly."""
    cursors, ends, left = tapes.cursors, tapes.ends, walk.left
    for batch in range(len(batches)):
        for first in range(0, batches[batch, 0], LANES):
            gather_decks(tapes, sources)
            for lane in range(min(LANES, batches[batch, 0] - first)):
                node, left[lane] = uint64(0), batches[batch, 1]
                while left[lane] and not walk.stop[0]:
                    tape = node & uint64(_TAPE_MASK)
                    if cursors[tape + uint64(lane)] == ends[tape + uint64(lane)]:
                        top_up(tapes, sources, int64(tape) // LANES, (lane, lane + 1), 1, left)
                    edge = (node >> uint64(TAPE_BITS)) + uint64(tapes.cells[cursors[tape + uint64(lane)]])
                    left[lane] -= ends_turn[edge]
                    node = _step(node, uint64(lane), cursors, tapes.cells, walk.edges, walk.counts)
        _add_up_rests(walk, batch)


@compiled
def _add_up_rests(walk: Walk, batch: int) -> None:
    for edge in range(len(walk.edges)):
        walk.rests_so_far[batch, walk.rests[edge]] += walk.counts[edge]
