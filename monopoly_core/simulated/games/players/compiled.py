"""What a player with compiled code of its own must provide."""

from typing import Any

from ....model.game import Game
from ...runtime.parts import Part


class CompiledPlayer:
    """A player such as the expert. A `Strategy` that offers it a trade assumes that it plays as `balanced` does."""

    name: str
    questions: tuple[int, ...]

    def code(self) -> Any:
        """The `Callback` that answers this player's questions."""
        raise NotImplementedError

    def own_data(self, game: Game, players: int) -> Part:
        raise NotImplementedError
