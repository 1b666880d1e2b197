"""What happens during one lap of the board."""

import numpy as np
import pandas as pd

from ..chains import linear
from ..chains.elimination import Stay
from ..chains.structure import reachable, watched_on
from ..inputs import count
from ..model.game import Game
from ..model.labels import place_index
from ..model.matrices import roll_matrix, squares_of
from ..model.movement import movement_of
from ..model.movement.tables import Movement

LAST_LAP = 1_000


def lap_odds(game: Game, lap: int = 1, *, exact: bool = False, merge_jail: bool = False) -> pd.Series:
    """The chance that the token rests on each square at least once during one lap.

    A rest belongs to the lap that the token is on when the roll is over.

    Args:
        game: The game.
        lap: Which lap, counting from 1. The limit is 1,000, or 20 with `exact`.
        exact: Whether to give Fractions instead of floats.
        merge_jail: Whether a rest "In Jail" counts as one on the jail square.

    Returns:
        A Series of chances, indexed by square. They do not add up to 1, since a lap has many rests.

    Example:
        >>> import monopoly_core as mc
        >>> ring = mc.make_game(["Go", "A", "B", "C"], dice="1d2")
        >>> mc.lap_odds(ring).to_dict()
        {'Go': 0.0, 'A': 0.5, 'B': 0.75, 'C': 0.625}
    """
    lap = count("lap", lap, least=1, most=LAST_LAP if not exact else 20)
    movement = movement_of(game)
    # The chain of one lap has two more states: before its first rest, and after its last.
    size = len(movement.states.place)
    chain = linear.zeros((size + 2, size + 2), exact)
    chain[:size, :size] = roll_matrix(movement, exact, movement.outcomes.laps == 0)
    chain[:size, -1] = roll_matrix(movement, exact, movement.outcomes.laps > 0).sum(axis=1)
    chain[-2, :size] = _first_rests(movement, chain, lap)

    place_of = squares_of(game, movement.states.place) if merge_jail else movement.states.place
    index = place_index(game)[: len(game.squares) if merge_jail else None]
    chances = linear.zeros(len(index), exact)
    _fill_in(chances, chain, place_of)
    return pd.Series(chances if exact else np.minimum(chances, 1), index, name="probability")


def _first_rests(movement: Movement, chain: np.ndarray, lap: int) -> np.ndarray:
    """The chance that each state is the first rest of this lap. One roll may begin several laps."""
    exact, laps, size = linear.is_exact(chain), movement.outcomes.laps, len(chain) - 2
    start = linear.zeros(size, exact)
    start[0] += 1
    if lap == 1:
        return chain[0, :size]
    crossings = {ago: roll_matrix(movement, exact, laps == ago) for ago in np.unique(laps).tolist() if 0 < ago < lap}
    can_finish = reachable(chain.T, np.arange(size + 2) == size + 1)
    can_finish[-2:] = False
    stay, rolls_by_lap, entry = Stay(chain, can_finish), [], start
    for number in range(1, lap):
        rolls_by_lap.append(start * 0)
        rolls_by_lap[-1][can_finish[:size]] = stay.visits(entry[can_finish[:size]])
        arrivals = [linear.product(rolls_by_lap[-ago], matrix) for ago, matrix in crossings.items() if ago <= number]
        entry = sum(arrivals, start * 0)
    return entry


def _fill_in(chances: np.ndarray, chain: np.ndarray, place_of: np.ndarray) -> None:
    """Write into `chances`, for each place, the chance of ever resting there during the lap.

    The chain is watched on half of its places, then on half of those, and so on. Once a single place is left, the
    chance of a first step to it is the chance of ever resting there.
    """
    places = np.unique(place_of)
    if len(places) == 1:
        chances[places[0]] = chain[-2, :-2].sum()
        return
    for half in np.array_split(places, 2):
        watched = np.isin(place_of, half)
        _fill_in(chances, _watched_within_lap(chain, np.append(watched, [True, True])), place_of[watched])


def _watched_within_lap(chain: np.ndarray, kept: np.ndarray) -> np.ndarray:
    """The lap's chain, watched on the kept states. For a token that can never get back to them, the lap is over."""
    caught = ~reachable(chain.T, kept)
    if caught.any():
        chain, lost = chain[np.ix_(~caught, ~caught)], chain[np.ix_(~caught, caught)].sum(axis=1)
        chain[:, -1] += lost
    return watched_on(chain, kept[~caught])
