"""What each tap in the browser does, and the screen that answers it."""

from collections.abc import Mapping
from typing import Any

from ...inputs import InputError
from ...model.currency import amount_text
from ...simulated.games.engine.codes import POT, RAISES
from . import screens
from .coaching import hint_for, review_screen
from .managing import offering, stepping, why_no_trade
from .moments import Plan
from .prompts import Prompt, prompt_for
from .sitting import Sitting
from .telling import story_of


class Dealer:
    """Screens are numbered, and a tap names the one on which it was made. A tap on an older screen does nothing."""

    def __init__(self, sitting: Sitting) -> None:
        self.sitting, self._number = sitting, 0
        self._hinted: Plan | None = None
        self.screen = self._screen({})

    def tap(self, tap: Mapping[str, Any]) -> None:
        if tap["screen"] != self._number:
            return
        self._number += 1
        try:
            extras = self._obey(tap)
        except InputError as error:
            extras = {"alert": screens.sentence(str(error))}
        self.screen = self._screen(extras)

    def fail(self, error: BaseException) -> None:
        self.screen = self._screen({"alert": f"That did not work ({error!r}). The game is as it was."})

    def _obey(self, tap: Mapping[str, Any]) -> dict[str, Any]:
        """Returns what the next screen shows beside the table."""
        sitting, moment, hinted, self._hinted = self.sitting, self.sitting.moment, self._hinted, None
        match tap["do"]:
            case "pause":
                sitting.pauses = bool(tap["pauses"])
            case "review":
                return {"review": review_screen(sitting)}
            case "begin again":
                sitting.begin_again()
            case _ if sitting.is_over:
                raise InputError("the game is over.")
            case "resign":
                sitting.resign()
            case "hint":
                hint, self._hinted = hint_for(moment)
                return {"hint": hint}
            case "follow hint" if hinted:
                sitting.move(hinted)
            case "choose":
                sitting.move(prompt_for(moment).plan(tap["choice"], tap.get("amount")))
            case "step":
                sitting.move(stepping(moment, tap["action"], tap["place"]))
            case "offer":
                sitting.move(offering(moment, tap["partner"], tap["gives"], tap["gets"]))
        return {}

    def _screen(self, extras: dict[str, Any]) -> dict[str, Any]:
        sitting, moment = self.sitting, self.sitting.moment
        game, play = moment.lineup.setup.game, moment.table.play
        prompt = Prompt(screens.ending_of(moment, sitting.resigned)) if sitting.is_over else prompt_for(moment)
        last_round = f" of {game.rules.end_after_rounds}" * bool(game.rules.end_after_rounds)
        pot = f". Pot {amount_text(game.currency, play.cash[POT])}" * game.rules.free_parking_pot
        return {
            "number": self._number,
            "turn": len(moment.turns),
            "round": f"Round {moment.as_turn_began.round}{last_round}{pot}",
            "seat": moment.lineup.seat,
            "mover": moment.as_turn_began.seat,
            "players": screens.players_of(moment),
            "deeds": screens.deeds_of(moment),
            "story": story_of(moment, sitting.seen),
            "question": prompt.text,
            "choices": [each.label for each in prompt.choices],
            "marked": [each.number for each in prompt.marked],
            "bidding": prompt.bidding and list(prompt.bidding),
            "isRaising": not sitting.is_over and bool(moment.question and moment.question.kind == RAISES),
            "isOver": sitting.is_over,
            "whyNoTrade": screens.sentence(why_no_trade(moment)),
            "pauses": sitting.pauses if game.rules.between_turns else None,
            "file": sitting.file,
            "notice": sitting.notice,
            "alert": "",
        } | extras
