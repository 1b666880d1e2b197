"""What a player with compiled code of its own must provide."""

from typing import Any

from ....model.game import Game
from ...runtime.parts import Part


class CompiledPlayer:
    """Strategies take it for `balanced` when they offer it a trade."""

    name: str
    questions: tuple[int, ...]

    def code(self) -> Any:
        """Its Callback."""
        raise NotImplementedError

    def own_data(self, game: Game, players: int) -> Part:
        raise NotImplementedError
