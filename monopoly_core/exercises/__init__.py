"""Checking answers to exercises. Numbers count to three significant figures, and names in any letter case.

An answer is a number, a name, a vector or a matrix. With `tries`, a list of tuples of arguments, it is a function.
"""

import inspect
import math
import os
from typing import Any

from IPython.display import display

from ..display import say
from ..inputs import InputError, brief, count
from . import answers
from .answers import Tries
from .hints import likely_slip, unsealed

__all__ = ["check", "exercise", "explain", "fingerprint", "is_right", "show_answer"]

EXERCISE = "monopoly-lab exercise"
RIGHT = "That is right."


def fingerprint(answer: Any, tries: Tries = ()) -> str:
    """A short code for an answer, which `check` can recognise and a student cannot read."""
    return ";".join(map(answers.code_of, _results(answer, tries)))


def is_right(answer: Any, expected: Any, tries: Tries = ()) -> bool:
    """For hidden tests. It accepts just what `check` accepts. With `tries`, `expected` lists the results."""
    if tries and not callable(answer):
        return False
    pairs = zip(_results(answer, tries), expected if tries else [expected], strict=True)
    return all(answers.matches(result, answers.full_code_of(wanted)) for result, wanted in pairs)


def check(answer: Any, code: str, hint: str, tries: Tries = ()) -> None:
    """Say whether an answer has this fingerprint, with a hint if not. It raises an error only under Validate."""
    if answer is None:
        reply = "No answer yet."
    elif (fault := _fault(answer, code, tries)) is None:
        reply = RIGHT
    else:
        reply = " ".join(filter(None, ["Not yet.", fault, hint and f"Hint: {unsealed(hint)}"]))
    if reply != RIGHT and os.environ.get("NBGRADER_VALIDATING"):
        raise AssertionError(reply)
    say(reply)


def exercise(answer: Any, points: int = 1, hint: str = "", tries: Tries = ()) -> None:
    """Ends a cell that works out `answer`, and so makes it an exercise for `handouts` and `assign`.

    For a function, the student sees the first of the `tries`, and the others are hidden.
    """
    if callable(answer) != bool(tries):
        raise InputError("a function needs tries, such as tries=[(4, [1, 2]), (7, [3])], and other answers take none.")
    results = _results(answer, tries)
    for result in results:
        numbers = [each for each in answers.entries(result).flat if isinstance(each, float)]
        if result is None or not all(map(math.isfinite, numbers)):
            raise InputError(f"an answer cannot be {brief(result)}. Give finite numbers, or names.")
    facts = {"points": count("points", points, least=1), "hint": str(hint), "tries": list(map(_written, tries))}
    text = f"An exercise for {points} point{'s' * (points != 1)}. The answer is {answers.worded(answer)}."
    metadata = {EXERCISE: facts | {"results": [answers.literal(result) for result in results]}}
    display({"text/plain": text}, metadata=metadata, raw=True)


def explain(reasoning: str) -> None:
    """Opens a worked solution with Markdown, formulas included. Inside the solution, it reaches no student's copy."""
    text = inspect.cleandoc(reasoning)
    display({"text/markdown": text, "text/plain": text}, raw=True)


def show_answer(answer: Any) -> None:
    """Ends a worked solution."""
    say(f"The answer is {answers.worded(answer)}.")


def _results(answer: Any, tries: Tries) -> list[Any]:
    return [answers.result_of(answer, arguments) for arguments in tries] or [answer]


def _written(arguments: Any) -> str:
    arguments = arguments if isinstance(arguments, tuple) else (arguments,)
    return repr(tuple(each.tolist() if hasattr(each, "tolist") else each for each in arguments))


def _fault(answer: Any, code: str, tries: Tries) -> str | None:
    """None for a right answer, and else what can be said about it, which may be nothing."""
    if not tries:
        return None if answers.matches(answer, code) else likely_slip(answer, code)
    if not callable(answer):
        return "Give the function itself, as `def` makes it."
    for arguments, wanted in zip(tries, code.split(";"), strict=True):
        try:
            result = answers.result_of(answer, arguments)
        except Exception as error:
            return f"For {_written(arguments)}, it raises {type(error).__name__}: {error}."
        if not answers.matches(result, wanted):
            slip = "It returns nothing." if result is None else likely_slip(result, wanted)
            return f"It is wrong for {_written(arguments)}. {slip}".strip()
    return None
