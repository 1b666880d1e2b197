"""Compiling with numba once, and finding the result in its cache. With NUMBA_DISABLE_JIT=1, all code runs as Python."""

import hashlib
import inspect
import sys
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from numbers import Number
from pathlib import Path
from types import ModuleType
from typing import Any

import numba
import numpy as np

from ...inputs import warn
from .parts import Part

# Compiled code here works only in arrays that Python allocated, so `_nrt` turns off numba's reference counting.
# That option is private: docs/performance.md says what it buys.
OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}

INTERPRETED = bool(vars(numba.config)["DISABLE_JIT"])


def compiled(function: Callable[..., Any], forceinline: bool = False) -> Any:
    """A function that only other compiled functions call."""
    return numba.njit(forceinline=forceinline, **OPTIONS)(function)


def inlined(function: Callable[..., Any]) -> Any:
    return compiled(function, forceinline=True)


class EntryPoint:
    """A function that Python calls: compiled, cached on disk if that is possible, and free to run in threads."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function, self._dispatcher, self._first_call = function, None, threading.Lock()

    def __call__(self, *arguments: Any) -> Any:
        if INTERPRETED:
            with np.errstate(over="ignore"):  # the generator's words are meant to wrap round
                return self._function(*arguments)
        with self._first_call:
            dispatcher = self._dispatcher = self._dispatcher or self._compile(tuple(map(numba.typeof, arguments)))
        return dispatcher(*arguments)

    def _compile(self, signature: tuple[Any, ...]) -> Any:
        def build(cache: bool) -> Any:
            dispatcher = numba.njit(nogil=True, cache=cache, **OPTIONS)(self._function)
            dispatcher.compile(signature)
            return dispatcher

        return cached(self._function, build)


def cached(
    function: Callable[..., Any], build: Callable[[bool], Any], on_miss: Callable[[], None] = lambda: None
) -> Any:
    """`build(cache=True)`, or `build(cache=False)` if numba's cache fails. `on_miss` is called before compiling."""
    # numba would notice an edit only in the function's own file. But it names its files after the function.
    function.__qualname__ = f"{function.__name__}_{fingerprint(function, build.__module__)}"
    try:
        folder = Path(str(numba.njit(cache=True)(function).stats.cache_path))
    except RuntimeError:  # no folder is writable
        on_miss()
        return build(False)
    every_version = set(folder.glob(f"{Path(inspect.getfile(function)).stem}.{function.__name__}_*"))
    current = {path for path in every_version if function.__qualname__ in path.name}
    _remove(every_version - current)
    if not any(path.suffix == ".nbc" for path in current):
        on_miss()
    try:
        return build(True)
    except numba.NumbaError:
        raise
    except Exception as error:  # a damaged file can raise anything
        _remove(current)
        warn(
            f"the compiled code could not be saved or read back ({error}), so the next start will be slow too. "
            f"The results are not affected. If this goes on, make room in {folder}, or set NUMBA_CACHE_DIR."
        )
    on_miss()
    return build(False)


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def fingerprint(function: Callable[..., Any], *more: str) -> str:
    """A hash of the source and constants of each module that compiled code calls into, or takes parts from."""
    names = [function.__module__, __name__, *more]
    digest = hashlib.sha256(numba.__version__.encode())
    for name in names:  # the list grows as new modules turn up
        members = vars(sys.modules[name])
        called = [each.py_func.__module__ for each in members.values() if numba.extending.is_jitted(each)]
        parts = [each.__module__ for each in members.values() if isinstance(each, type) and issubclass(each, Part)]
        names += sorted({*called, *parts} - set(names))
        own = [each for each in members.values() if inspect.ismodule(each) and not _is_installed(each)]
        constants = [_constants(module) for module in (sys.modules[name], *own)]
        digest.update(f"{inspect.getsource(sys.modules[name])}{constants}".encode())
    return digest.hexdigest()[:16]


def _is_installed(module: ModuleType) -> bool:
    is_ours = module.__name__.partition(".")[0] == __name__.partition(".")[0]
    return not is_ours and (getattr(module, "__file__", None) or sys.prefix).startswith((sys.prefix, sys.base_prefix))


def _constants(module: ModuleType) -> dict[str, Any]:
    """The module's constants, of every kind whose value numba writes into the compiled code."""
    values = {
        key: each.tolist() if isinstance(each, np.ndarray | np.generic) else each for key, each in vars(module).items()
    }
    return {
        key: each for key, each in values.items() if key.isupper() and isinstance(each, Number | str | tuple | list)
    }


def unshared(array: np.ndarray) -> np.ndarray:
    """A copy with empty room on both sides. Two threads that write to one cache line slow each other down."""
    margin = 256 // array.itemsize
    copy = np.zeros(array.size + 2 * margin, array.dtype)[margin:-margin].reshape(array.shape)
    copy[...] = array
    return copy
