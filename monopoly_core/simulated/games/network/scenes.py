"""Showing the network a game: one that is on the engine's table, or a `Position`."""

import numpy as np

from ....model.game import Game
from ....model.position import Position
from ...runtime.linking import Callback, finder, typed
from ..engine.codes import NOBODY
from ..engine.table import Table
from .layers import judge, network_at
from .layout import DEEDS, SQUARES, TRIES, Judgement, Scene, Token, aligned
from .loading import Matrices, network_for, network_with

_table_at, _judgement_at = finder(Table), finder(Judgement)


@typed
def look(t: Table, scene: Scene, mover: int) -> None:
    """Copy the table into the scene. If `mover` is bankrupt, the next player who is not throws first."""
    scene.players, scene.mover = t.play.players, mover
    for seat in range(t.play.players):
        player, token = t.play.seats[seat], scene.tokens[seat]
        token.alive, token.cash, token.jail_cards = 1 - player.bankrupt, t.play.cash[seat], player.jail_cards
        token.place = SQUARES + min(player.tries, TRIES - 1) if player.jailed else player.square
    for deed in range(DEEDS):
        lot = t.play.lots[t.board.members[deed]]
        scene.owner[deed], scene.built[deed] = lot.owner, lot.built - lot.mortgaged


@Callback
def judge_at(network: int, judgement: int, table: int, mover: int, unused: int, spare: int) -> int:
    """Judge the table at this address or, if that is 0, the scene that the judgement holds."""
    j = _judgement_at(judgement)
    if table:
        look(_table_at(table), j.scene, mover)
    judge(network_at(network), j)
    return 0


class Judge:
    """The network, by default the shipped one, on a game's board.

    Ask `why_not` first, and use a judge in one thread only. Each method gives every seat's chance of winning, just
    before a throw.
    """

    def __init__(self, game: Game, weights: Matrices | None = None) -> None:
        self._network = network_with(game, weights) if weights else network_for(game)
        self._judgement = aligned(Judgement)
        self._deed_at = {deed.square: number for number, deed in enumerate(self._network.deeds)}

    def of_table(self, table: Table, mover: int) -> np.ndarray:
        return self._chances(table.address, mover)

    def of_position(self, position: Position) -> np.ndarray:
        """The position's `stage` is not read. Cash may be below 0, if mortgages would cover it."""
        scene = self._judgement.scene
        scene.players, scene.mover = len(position.seats), position.to_move
        scene.owner[:], scene.built[:] = [NOBODY] * DEEDS, [0] * DEEDS
        for number, seat in enumerate(position.seats):
            scene.tokens[number] = Token(1, seat.cash, seat.place + seat.failed_tries, len(seat.jail_cards))
            for square, built in seat.built.items():
                scene.owner[self._deed_at[square]], scene.built[self._deed_at[square]] = number, built
        return self._chances(0, 0)

    def _chances(self, table: int, mover: int) -> np.ndarray:
        judge_at(self._network.location, self._judgement.location, table, mover, 0, 0)
        return np.array(self._judgement.chances[: self._judgement.scene.players])
