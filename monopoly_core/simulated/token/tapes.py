"""The throws and cards that each token will meet, drawn ahead in bulk.

Sixteen tokens are simulated side by side, each in its own *lane*. A *source* is the dice (source 0) or one deck, and a
*symbol* is the number of one throw or one card. A *tape* is a buffer of the symbols that one lane will get from one
source. Random and scripted dice, and the modes of a deck, differ only in how a tape is written. The kernel only reads.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import int64, uint64

from ..runtime.compiling import compiled, inlined, unshared
from ..runtime.generator import Words, below, fair_word, high_product, put, take

REPLACE, REPLACE_PAIRS, RESHUFFLE, CYCLE, IN_ORDER, DIE_BY_DIE = range(6)

LANES = 16
BLOCK = 512
_MOST_DIGITS = 16
_ROOM = 2 * BLOCK + 2 * _MOST_DIGITS


class Sources(NamedTuple):
    """Source k draws from symbols[starts[k]:starts[k + 1]], in the manner modes[k].

    For REPLACE_PAIRS, that slice lists every ordered pair of symbols, so that one draw yields two. Dice with too many
    throws to list are rolled DIE_BY_DIE from `faces`. Their slice then gives the symbol for each total, and after that
    the symbol for each total that is thrown as a double.
    """

    symbols: np.ndarray
    starts: np.ndarray
    modes: np.ndarray
    faces: np.ndarray
    sides: np.ndarray
    lowest_total: int


class Tapes(NamedTuple):
    """Lane l's tape for source k has the number n = k × LANES + l, and cells[cursors[n]:ends[n]] is yet to be read.

    `piles` holds each lane's order of the cards, `dealt` counts the cards dealt to each tape in this game, and `state`
    is the random generator's.
    """

    cells: np.ndarray
    cursors: np.ndarray
    ends: np.ndarray
    piles: np.ndarray
    dealt: np.ndarray
    state: np.ndarray


def blank_tapes(sources: Sources, state: np.ndarray) -> Tapes:
    count = LANES * len(sources.modes)
    cursors = np.arange(count, dtype=np.uint64) * _ROOM
    piles = np.tile(sources.symbols, (LANES, 1))
    parts: tuple[np.ndarray, ...] = (
        np.zeros(count * _ROOM, np.uint16),
        cursors,
        cursors,
        piles,
        np.zeros(count, np.int64),
        state,
    )
    return Tapes(*map(unshared, parts))


@inlined
def gather_decks(tapes: Tapes, sources: Sources) -> None:
    """Before a new game, drop the cards dealt ahead from real decks."""
    for source in range(len(sources.modes)):
        if RESHUFFLE <= sources.modes[source] <= IN_ORDER:
            for lane in range(LANES):
                number = uint64(source * LANES + lane)
                tapes.cursors[number], tapes.dealt[number] = tapes.ends[number], 0


@compiled
def top_up(tapes: Tapes, sources: Sources, source: int, lanes: tuple[int, int], least: int, wanted: Any) -> None:
    """Refill a source's tape in each lane of range(*lanes) that has fewer than `least` unread symbols.

    The unread symbols move to the front, and new ones follow until the tape holds wanted[lane] or is full.
    """
    first, last, mode = sources.starts[source], sources.starts[source + 1], sources.modes[source]
    symbols, cells, words = sources.symbols[first:last], tapes.cells, take(tapes.state)
    digits, bound = (
        _digits_in_a_word(len(symbols) // (2 if mode == REPLACE_PAIRS else 1)) if mode < RESHUFFLE else (0, uint64(0))
    )
    for lane in range(lanes[0], lanes[1]):
        number = uint64(source * LANES + lane)
        cursor, front = tapes.cursors[number], number * uint64(_ROOM)
        unread = int64(tapes.ends[number] - cursor)
        if unread >= least:
            continue
        for index in range(unread):
            cells[front + uint64(index)] = cells[cursor + uint64(index)]
        blank, count = front + uint64(unread), min(wanted[lane], 2 * BLOCK) - unread
        if mode == REPLACE:
            count, words = _draw(cells, blank, count, symbols, words, 1, digits, bound)
        elif mode == REPLACE_PAIRS:
            count, words = _draw(cells, blank, count, symbols, words, 2, digits, bound)
        elif mode == DIE_BY_DIE:
            put(tapes.state, words)
            _roll(cells[blank:], count, sources, tapes.state)
            words = take(tapes.state)
        else:
            words = _deal(cells, blank, count, tapes.piles[lane, first:last], tapes.dealt[number], mode, words)
            tapes.dealt[number] += count
        tapes.cursors[number], tapes.ends[number] = front, blank + uint64(count)
    put(tapes.state, words)


@inlined
def _digits_in_a_word(base: int) -> tuple[int, Any]:
    """How many draws below `base` one random 64-bit word gives, and the number of ways in which they can fall."""
    digits, bound = 1, uint64(base)
    while digits < _MOST_DIGITS and float(bound) * float(base) < 2.0**60:
        digits, bound = digits + 1, bound * uint64(base)
    return digits, bound


@inlined
def _draw(
    cells: Any, at: Any, count: int, symbols: Any, words: Words, width: int, digits: int, bound: Any
) -> tuple[int, Words]:
    """Write at least `count` symbols, drawn with replacement. Each digit of a random word picks `width` of them."""
    base, written = uint64(len(symbols) // width), 0
    while written < count:
        word, words = fair_word(words, bound)
        for _ in range(digits):
            picked = high_product(word, base) * uint64(width)
            word *= base
            for part in range(width):
                cells[at + uint64(written + part)] = symbols[picked + uint64(part)]
            written += width
    return written, words


@inlined
def _deal(cells: Any, at: Any, count: int, pile: Any, dealt: int, mode: int, words: Words) -> Words:
    """Write `count` cards, going through the pile again and again. A Fisher-Yates shuffle is done a card at a time."""
    size, end = uint64(len(pile)), at + uint64(count)
    top, shuffling = (
        uint64(dealt) % size if dealt else uint64(0),
        mode == RESHUFFLE or (mode == CYCLE and dealt < len(pile)),
    )
    while at < end:
        bottom = min(size, top + end - at)
        if shuffling:
            while top < bottom:
                word, words = fair_word(words, size - top)
                other = top + high_product(word, size - top)
                card = pile[other]
                pile[other] = pile[top]
                pile[top] = cells[at] = card
                top, at = top + uint64(1), at + uint64(1)
        else:
            for index in range(bottom - top):
                cells[at + uint64(index)] = pile[top + uint64(index)]
            at += bottom - top
        top, shuffling = uint64(0), mode == RESHUFFLE
    return words


@compiled
def _roll(tape: np.ndarray, count: int, sources: Sources, state: np.ndarray) -> None:
    totals = sources.starts[1] // 2
    for index in range(count):
        total = first = sources.faces[0, below(state, sources.sides[0])]
        is_double = True
        for die in range(1, len(sources.sides)):
            face = sources.faces[die, below(state, sources.sides[die])]
            total, is_double = total + face, is_double and face == first
        tape[index] = sources.symbols[total - sources.lowest_total + totals * is_double]
