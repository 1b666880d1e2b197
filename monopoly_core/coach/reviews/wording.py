"""Moves, throws and cards in a player's words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ...model.currency import amount_text
from ...model.estate import Estate
from ...model.game import Game
from ...simulated.games.advice.wording import JAIL_OPTIONS, building_in_words
from ...simulated.games.engine import codes
from ...simulated.games.engine.facts import consulted
from ...simulated.games.trades import Trade
from .forks import Fork, Line
from .options import Move
from .turns import CHANCE_EVENTS, Answer, Turn

DECISIONS = {
    codes.BUYS: "buying",
    **dict.fromkeys([codes.BIDS, codes.BIDS_FOR_BUILDING], "bidding"),
    **dict.fromkeys([codes.IN_JAIL, codes.SELLS_CARD], "jail"),
    **dict.fromkeys([codes.BUILDS, codes.LIFTS, codes.INTERRUPTS], "building"),
    codes.RAISES: "raising cash",
    codes.PROPOSES: "offering",
    codes.ACCEPTS: "answering",
    codes.MOVES: "moving",
    codes.PAYS_SHARE: "tax",
}


class Standing(NamedTuple):
    """What the words need of a state. `cash` is by seat, and `owner`, `built` and `rent` are by square."""

    cash: list[int]
    owner: list[int]
    built: list[int]  # as the engine counts them, with -1 for a mortgage
    rent: list[int]  # on a throw of 7
    place: int  # of the player whose turn it is
    ways: list[int]  # the steps of each move that it may choose


def standing_in(fork: Fork, state: np.ndarray, asked: Answer | None = None) -> Standing:
    fork.memory.restore(state)
    table, play = fork.table, fork.table.play
    lots, kind = play.lots[: table.board.size], asked.a if asked and asked.question == codes.MOVES else 0
    return Standing(
        play.cash[: play.players],
        [lot.owner for lot in lots],
        [lot.built - lot.mortgaged for lot in lots],
        [0 if lot.owner == codes.NOBODY else consulted(table, codes.RENT_DUE, at, 7) for at, lot in enumerate(lots)],
        play.seats[play.seat].square,
        [
            consulted(table, codes.OPTION_STEPS, kind, way)
            for way in range(kind and consulted(table, codes.OPTIONS, kind))
        ],
    )


def standing_after(fork: Fork, turn: Turn, line: Line) -> Standing:
    """How things stand once the line has had its effect, before anyone else trades, builds or throws."""
    states = list[np.ndarray]()

    def improvise(seat: int, question: int, a: int, b: int) -> int:
        return 0 if question in (codes.PROPOSES, codes.BUILDS) else fork.stand_in(seat, question, a, b)

    def play(stop: int | None) -> None:
        fork.begin(turn, line)
        fork.improvise = improvise
        if stop is not None:
            fork.at_event(stop, lambda: states.append(fork.memory.save()))
        fork.play()

    play(None)
    last, chances = fork.memory.save(), np.flatnonzero(np.isin(fork.events["kind"], CHANCE_EVENTS))
    if len(chances) > line.chances:
        play(int(chances[line.chances]))
    return standing_in(fork, states[0] if states else last)


def joined(words: Iterable[str]) -> str:
    *first, last = list(words) or ["nothing"]
    return f"{', '.join(first)} and {last}" if first else last


class Wording:
    def __init__(self, game: Game, names: Sequence[str]) -> None:
        self.game, self.names, self.estate, self.labels = game, names, Estate(game), game.labels
        self._cards = [card.text for deck in game.decks for card in deck.pile]

    def money(self, amount: int) -> str:
        return amount_text(self.game.currency, amount)

    def deeds(self, squares: Iterable[int]) -> str:
        return joined(self.labels[square] for square in squares)

    def chance(self, events: np.ndarray) -> str:
        """The throw or card that is the first of these events, with where it led."""
        first, words = events[0], list[str]()
        for event in events[1:]:
            if event["kind"] in CHANCE_EVENTS:
                break
            if event["kind"] == codes.LANDS:
                is_jailed = event["a"] == len(self.labels)
                words = ["goes to jail" if is_jailed else f"lands on {self.labels[event['a']]}"]
            elif event["kind"] == codes.MISSES:
                words = ["stays in jail"]
            elif event["kind"] in (codes.PAYS, codes.OWES) and event["c"] == codes.RENT:
                words[1:] = [f"owes {self.names[event['a']]} {self.money(int(event['b']))}"]
        is_throw = first["kind"] == codes.THROWS
        return joined([f"throws {first['a']}" if is_throw else f"draws “{self._cards[first['a']]}”", *words])

    def move(self, now: Standing, move: Move, after: Standing) -> str:
        seat, question, given, a, b, trade, _ = move[0]
        if any(each.given < 0 for each in move):
            return "forfeit the game"
        match question:
            case codes.BUYS:
                return f"{'buy' if given else 'decline'} {self.labels[a]}"
            case codes.BIDS:
                return f"{f'bid up to {self.money(given)}' if given else 'make no bid'} for {self.labels[a]}"
            case codes.IN_JAIL:
                return list(JAIL_OPTIONS.values())[max(given, a)]
            case codes.BUILDS | codes.RAISES:
                return self._steps(now, after, [each.given for each in move if each.question == question])
            case codes.PROPOSES:
                return f"offer {self._offer(now, trade)}" if trade else "make no offer"
            case codes.ACCEPTS:
                assert trade
                gets, gives = self._sides(now, trade, seat)
                return f"{'accept' if given else 'refuse'} {gets} from {self.names[trade.proposer]} for {gives}"
            case codes.MOVES:
                steps = now.ways[given]
                return f"move to {self.labels[(now.place + steps) % len(self.labels)]}" if steps else "draw again"
            case codes.LIFTS:
                return f"{'lift' if given else 'keep'} the mortgage on {self.labels[a]}"
            case codes.PAYS_SHARE:
                return f"pay {self.money(b if given else self.game.squares[a].tax)} in tax"
            case codes.SELLS_CARD:
                return f"{'sell' if given else 'keep'} the jail card"
            case codes.BIDS_FOR_BUILDING:
                return f"bid up to {self.money(given // codes.PLACES)} for the building" if given else "make no bid"
        return "act now" if given else "wait"

    def _steps(self, now: Standing, after: Standing, steps: list[int]) -> str:
        """Told by their outcome. In a shortage a step may lose its house at auction, or bring a whole group down."""
        sites = {step // codes.ACTIONS for step in steps if step % codes.ACTIONS != codes.NO_STEP}
        touched = {at for squares in self.estate.sets.values() if sites.intersection(squares) for at in squares}
        built = [(after if at in touched else now).built[at] for at in range(len(now.built))]
        changes = [(at, old, new) for at, (old, new) in enumerate(zip(now.built, built, strict=True)) if old != new]
        mortgaged, lifted = [at for at, _, new in changes if new < 0], [at for at, old, _ in changes if old < 0]
        parts = [f"mortgage {self.deeds(mortgaged)}"] * bool(mortgaged)
        parts += [f"lift the mortgage on {self.deeds(lifted)}"] * bool(lifted)
        for name, squares in self.estate.sets.items():
            old, new = ([max(each[at], 0) for at in squares] for each in (now.built, built))
            if old != new:
                words = building_in_words(name, [self.estate.ladder[each] for each in new])
                parts.append(words if sum(new) >= sum(old) else f"sell {name} down to {words.rpartition(' ')[2]}")
        return "; ".join(parts) or ("bid for one of the last buildings, in vain" if sites else "build nothing")

    def _offer(self, now: Standing, trade: Trade) -> str:
        sides = {partner: self._sides(now, trade, partner) for partner, _, _ in trade.terms}
        return ", and ".join(f"{self.names[partner]} {gets} for {gives}" for partner, (gets, gives) in sides.items())

    def _sides(self, now: Standing, trade: Trade, partner: int) -> tuple[str, str]:
        """What a partner gets, and what it gives."""
        cash, cards = next(terms[1:] for terms in trade.terms if terms[0] == partner)
        gets = [self.labels[at] for at, taker in trade.transfers if taker == partner]
        gives = [self.labels[at] for at, _ in trade.transfers if now.owner[at] == partner]
        return (
            joined(gets + [self.money(cash)] * (cash > 0) + ["a jail card"] * cards),
            joined(gives + [self.money(-cash)] * (cash < 0) + ["a jail card"] * -cards),
        )
