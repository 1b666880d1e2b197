"""Setting up a game in progress with scripted dice and cards."""

import numpy as np
from invariants import checked_turn

import monopoly_core as mc
from monopoly_core.files.orders import deck_orders
from monopoly_core.simulated.games.driver import Stepper
from monopoly_core.simulated.games.engine import codes
from monopoly_core.simulated.games.setup import make_setup
from monopoly_core.simulated.runtime.parts import fill

# Buys nothing, builds nothing and follows the game's jail rule.
IDLE = mc.Strategy(reserve=10**12, stay_from=None, bid=0, offer=0)
ORANGE = ["St. James Place", "Tennessee Avenue", "New York Avenue"]
BUILDER = mc.Strategy(reserve=0, bid=0, offer=0)
BUYER = mc.Strategy(reserve=0, build_to=0, offer=0)
MISS, TO_VISIT_JAIL = (1, 2), (4, 6)


def waiting(**keys):
    return {"square": "In Jail", "strategy": mc.Strategy(**vars(IDLE) | {"jail_turns": 3})} | keys


def trader(owns, **keys):
    return {"strategy": mc.Strategy(build_to=0, **keys), "owns": owns}


class Scene:
    """The decks are in the file's order, below any `top` cards. With `top="shuffled"` they are shuffled."""

    def __init__(self, *players, throws=(), top=None, game=None, seed=1, decks="cycle", at=None, **house_rules):
        self.game = game or mc.load("us")
        position = {"players": [{"cash": 1500, "strategy": IDLE} | each for each in players]} | (at or {})
        self.stepper = Stepper(make_setup(self.game, None, IDLE, 1000, position, decks, house_rules), seed)
        self.t, self.play, order = self.stepper.table, self.stepper.table.play, []
        for positions in deck_orders(self.game, top if isinstance(top, dict) else {}).values():
            order += [len(order) + position for position in positions]
        pictures = {"Bus": codes.BUS, "Mr. Monopoly": codes.MR_MONOPOLY}
        faces = [pictures.get(face, face) for throw in throws for face in (throw if np.ndim(throw) else [throw])]
        fill(self.t.script.faces, faces)
        fill(self.t.start.order, order)
        self.t.script.length, self.t.start.keep_order = len(faces), top != "shuffled"
        self.stepper.start()

    def turn(self, times=1):
        for _ in range(times):
            checked_turn(self.stepper)
        return self

    @property
    def cash(self):
        return self.play.cash[: self.play.players]

    @property
    def owners(self):
        return self.on("owner", *range(len(self.game.squares)))

    @property
    def problems(self):
        return [fault.problem for fault in self.stepper.faults]

    def __getattr__(self, name):
        """A field of each player's seat."""
        return [getattr(seat, name) for seat in self.play.seats[: self.play.players]]

    def on(self, field, *squares):
        return [getattr(self.play.lots[self.game.position(square)], field) for square in squares]
