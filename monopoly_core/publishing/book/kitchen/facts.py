"""All that the page knows: the network's layout and weights, and each edition. js/facts.js has the types."""

import base64
from typing import Any

import numpy as np

from ....files.loading import load
from ....model.estate import Estate
from ....model.game import Game
from ....model.holdings import MORTGAGED
from ....model.position import FEWEST_PLAYERS, new_game
from ....plot.colours import group_colours
from ....plot.layout import hyphenated
from ....plot.wording import wording_for
from ....simulated.games.engine.codes import NOBODY
from ....simulated.games.engine.laying import lay_table
from ....simulated.games.engine.table import Table
from ....simulated.games.network import layout
from ....simulated.games.network.loading import EDITIONS, network_for, shipped_weights


def page_facts() -> dict[str, Any]:
    constants = {name: value for name, value in vars(layout).items() if name.isupper()}
    return {
        "layout": constants | {"MORTGAGED": MORTGAGED, "NOBODY": NOBODY, "FEWEST_PLAYERS": FEWEST_PLAYERS},
        "weights": {
            name: base64.b64encode(matrix.astype("<f4").tobytes()).decode()
            for name, matrix in shipped_weights().items()
        },
        "editions": {name: _edition(load(name)) for name in EDITIONS},
    }


def _edition(game: Game) -> dict[str, Any]:
    network, table, colours = network_for(game), Table(), group_colours(game)
    lay_table(table, game, new_game(game, FEWEST_PLAYERS), 1)
    laid = np.frombuffer(bytes(network), np.dtype(layout.Network))[0]
    return {
        "name": game.name,
        "net": {name: _plain(laid[name]) for name in laid.dtype.names if name != "weights"},
        "groups": [{"name": name, "colour": colours[name]} for name in Estate(game).sets],
        "titles": [hyphenated(game.labels[deed.square], game.words.hyphens) for deed in network.deeds],
        "interest": [table.board.squares[deed.square].interest for deed in network.deeds],
        "places": game.places,
        "resting": [number for number, square in enumerate(game.squares) if not square.move],
        "jail": game.jail,
        "visiting": game.words.visiting,
        "cards": [
            {"deck": deck.name, "title": next(square.name for square in game.squares if square.deck == deck.name)}
            for deck in game.decks
            for card in deck.pile
            if card.payment.jail_free
        ],
        "hotels": game.bank.hotels,
        "startingCash": game.bank.starting_cash,
        "thousand": wording_for(game, None).number(1000, ",.0f$"),
    }


def _plain(value: Any) -> Any:
    """A part of the network as dicts, lists and numbers, under the names that layout.py gives them."""
    if value.ndim:
        return [_plain(each) for each in value]
    if value.dtype.names:
        return {name: _plain(value[name]) for name in value.dtype.names}
    return round(value.item(), 10)
