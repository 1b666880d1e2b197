"""Positions on which to test a judge. They share no code and no seed with those that the network learnt from."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

import monopoly_core as mc
from monopoly_core.model.estate import Estate

Position = dict[str, Any]
_OTHERS = ("balanced", "bold", "cautious", "loner", "friedman")
_TURNS_EACH = 60  # a position comes from so many of the first turns of each player


def from_play(strategies: Sequence[str], game: mc.Game, players: int, rng: np.random.Generator) -> Position:
    """A random moment in a game between random players of these kinds."""
    lineup, seed = rng.choice(strategies, players).tolist(), int(rng.integers(10**9))
    replay = mc.play(game, None, 1, seed, lineup, max_rounds=_TURNS_EACH, progress=False).replay(0)
    turn = int(rng.integers(len(replay.log)))
    frame, places = next(islice(replay.frames(), turn, None)), [*game.labels, game.in_jail]
    seats = [
        {"name": name, "cash": frame.cash[seat], "square": places[place]}
        | {"owns": {game.labels[at]: _built(built) for at, (owner, built) in frame.deeds.items() if owner == seat}}
        for seat, (name, place) in enumerate(zip(replay.players, frame.places, strict=True))
        if place is not None
    ]
    return {"players": seats, "to_move": replay.log["player"].iloc[turn]}


def dealt(game: mc.Game, players: int, rng: np.random.Generator) -> Position:
    """Every deed goes to a random player, and one group in four goes whole, with some houses."""
    estate, houses = Estate(game), game.bank.houses
    owns: list[dict[str, Any]] = [{} for _ in range(players)]
    for squares in estate.sets.values():
        is_whole = rng.random() < 0.25
        owners = [rng.integers(players)] * len(squares) if is_whole else rng.integers(players, size=len(squares))
        built = (
            min(int(rng.integers(5)), houses // len(squares)) if is_whole and estate.deeds[squares[0]].house_cost else 0
        )
        houses -= built * len(squares)
        for square, owner in zip(squares, owners, strict=True):
            owns[owner][game.labels[square]] = _built(built or -int(rng.random() < 0.15))
    places = [label for label, square in zip(game.labels, game.squares, strict=True) if not square.move]
    return {
        "players": [{"cash": int(rng.integers(2000)), "square": str(rng.choice(places)), "owns": own} for own in owns]
    }


def _built(buildings: int) -> int | str:
    return "mortgaged" if buildings < 0 else buildings


SOURCES: dict[str, Callable[[mc.Game, int, np.random.Generator], Position]] = {
    "games of experts": partial(from_play, ["expert"]),
    "games of masters": partial(from_play, ["master"]),
    "games of the other players": partial(from_play, _OTHERS),
    "random deals": dealt,
}
