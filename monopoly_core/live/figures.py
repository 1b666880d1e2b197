"""Each live figure: what the browser needs to know, and the picture that stands in for it."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import numpy as np

from .. import plot
from ..chains.chain import Chain
from ..files.document import FEWEST_SQUARES, MOST_SQUARES
from ..files.loading import make_game, title_of, vary
from ..inputs import InputError, at, count, sequence, whole
from ..model.game import Game
from ..model.matrices import build_chain
from ..model.odds import odds
from .boards import board_model, offered_editions
from .showing import LiveFigure

_MOST_STATES = 5


def board(key: str, edition: Game, game: Game, folders: list[Path]) -> LiveFigure:
    """The live board. It opens on `game`, which is `edition` but for its dice and its stay in jail."""
    first = {"edition": key, "dice": str(game.rules.dice), "jail_turns": game.rules.jail_turns}
    picture = plot.board(game, odds(game), f"{title_of(game)}, in the long run", "chance of a rest")
    return LiveFigure("board", {"editions": offered_editions(key, edition, folders), "first": first}, picture)


def dice(weights: Sequence[int] = (8, 1, 1, 1, 1, 8), squares: int = 40) -> LiveFigure:
    """Two like dice with a weight from 0 to 10 on each of six faces, and their spectrum on a bare board."""
    with at("squares"):
        squares = whole(squares, FEWEST_SQUARES, MOST_SQUARES)
    with at("weights"):
        weights = [whole(weight, 0, 10) for weight in sequence(weights, "[1, 1, 1, 1, 1, 5]")]
        if len(weights) != 6 or not any(weights):
            raise InputError("give six, one for each face, and not all 0.")
    die = np.repeat(range(1, 7), weights).tolist()
    games = {"loaded dice": [die, die], "fair dice": "2d6"}
    spectra = {
        name: build_chain(make_game(range(squares), dice=each, doubles=False)).eigenvalues()
        for name, each in games.items()
    }
    picture = plot.spectrum(spectra, "Loading the dice moves the eigenvalues")
    return LiveFigure("dice", {"squares": squares, "weights": weights}, picture)


def cards(game: Game) -> LiveFigure:
    """The long-run odds against those with no cards, with a switch for each card that moves the token."""
    blank = vary(game, decks={deck.name: ["Blank"] for deck in getattr(game, "decks", ())})
    effect = (100 * (odds(game, merge_jail=True) - odds(blank, merge_jail=True))).round(10)
    title = f"The cards raise no square more than {effect.idxmax()}" if effect.any() else "No card changes the odds"
    picture = plot.bars(game, effect, title, "with cards minus without, percentage points", ".2f")
    return LiveFigure("cards", {"board": board_model(game)}, picture)


def simulation(game: Game, seed: int = 1) -> LiveFigure:
    """One token's counts, closing in on the chain's odds as the reader adds rolls."""
    picture = plot.bars(game, odds(game), "The odds that a token's counts close in on", "long-run chance")
    return LiveFigure("simulation", {"board": board_model(game), "seed": count("seed", seed) % 2**31}, picture)


def matrix(chain: Chain) -> LiveFigure:
    """A chain of up to five states, as a matrix to edit, with its diagram and its long run from the first state."""
    if not isinstance(chain, Chain):
        raise InputError("expected a chain, such as Chain([[0.9, 0.1], [0.5, 0.5]]).")
    if len(chain) > _MOST_STATES:
        raise InputError(f"this chain has {len(chain)} states, and the diagram has room for {_MOST_STATES}.")
    entries = [
        [str(each) if isinstance(each, Fraction) else f"{each:.12g}" for each in row] for row in chain.matrix.to_numpy()
    ]
    model = {"states": [str(state) for state in chain.states], "entries": entries}
    return LiveFigure("matrix", model, plot.matrix(chain, "The transition matrix"))
