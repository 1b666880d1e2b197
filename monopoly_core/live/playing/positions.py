"""The state of play as the keys of a position file."""

from typing import Any

from ...model.estate import Estate
from ...model.game import Game
from ...model.holdings import MORTGAGED
from ...model.position import STAGES, Position, Seat
from ...simulated.games.engine.codes import POT
from ...simulated.games.engine.state import Play


def position_in(game: Game, names: list[str], play: Play) -> Position:
    """The players who are still in the game, between two turns."""
    ladder, decks = Estate(game).ladder, [deck.name for deck in game.decks for _ in deck.pile]

    def seat(number: int) -> Seat:
        player = play.seats[number]
        lots = {square: play.lots[square] for square in sorted(player.deeds[: player.deed_count])}
        return Seat(
            names[number],
            play.cash[number],
            len(game.squares) if player.jailed else player.square,
            player.tries * player.jailed,
            tuple(deck for card, deck in enumerate(decks) if play.holder[card] == number),
            {square: MORTGAGED if lot.mortgaged else ladder[lot.built] for square, lot in lots.items()},
            passed_go=bool(player.passed_go),
        )

    left = [number for number in range(play.players) if not play.seats[number].bankrupt]

    return Position(tuple(map(seat, left)), left.index(play.seat), play.cash[POT], STAGES[play.stage], play.round)


def position_keys(game: Game, position: Position) -> dict[str, Any]:
    players = [
        {
            "name": seat.name,
            "cash": seat.cash,
            "square": game.places[seat.place],
            "failed_tries": seat.failed_tries,
            "jail_cards": list(seat.jail_cards),
            "passed_go": seat.passed_go,
            "owns": {game.labels[at]: "mortgaged" if built == MORTGAGED else built for at, built in seat.built.items()},
        }
        for seat in position.seats
    ]
    to_move = position.seats[position.to_move].name
    return {
        "players": players,
        "to_move": to_move,
        "stage": position.stage,
        "round": position.round,
        "pot": position.pot,
    }
