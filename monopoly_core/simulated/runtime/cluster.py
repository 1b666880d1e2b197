"""Jobs on a Dask cluster, whose link may be slow, whose scheduler may vanish, and whose workers may run other code."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice, takewhile
from typing import Any

import cloudpickle
import numpy as np

from ...inputs import InputError, warn
from .revisions import Engine, source_digest

SECONDS_OF_PATIENCE = 30.0
_SECONDS_BETWEEN_CHECKS = 2.0


def cluster_results(client: Any, engine: Engine, run: Callable[..., Any], jobs: range) -> Generator[Any, None, None]:
    """The jobs' results in order."""
    waiting: deque[Any] = deque()
    try:
        task = _guarded(engine.folder, source_digest(engine.folder), cloudpickle.dumps(run))
        futures = (client.submit(task, job, pure=False) for job in jobs)
        # The jobs go first, since an adaptive cluster starts workers only when some are waiting.
        waiting.extend(islice(futures, max(32, 4 * _threads(client))))
        while waiting:
            _await(client, waiting[0])
            ready = list(takewhile(lambda future: future.done(), waiting))
            waiting.extend(islice(futures, len(ready)))
            # A timeout here would also time the fetch, and cancel it. One fetch for all spares a slow link.
            yield from _checked(client.gather(ready), engine)
            for _ in ready:
                waiting.popleft()
    except Exception as error:
        if isinstance(error, CancelledError | OSError) or client.status != "running":
            raise _lost_scheduler() from None
        if type(error).__name__ == "KilledWorker":
            raise InputError("one job killed several Dask workers in turn. Give the workers more memory.") from None
        raise
    finally:
        waiting.clear()  # Dask forgets a job once nobody holds its future


def _guarded(folder: str, digest: str, pickled_run: bytes) -> Callable[[int], tuple[str | None, Any]]:
    """A job that first checks that its worker has the same source as we do.

    A nested function is pickled with its code, so the check runs even on a worker that lacks this module.
    """
    no_stop = np.zeros(1, np.uint8)

    def job(number: int) -> tuple[str | None, Any]:
        from importlib import import_module

        try:
            same = import_module("monopoly_core.simulated.runtime.revisions").source_digest(folder) == digest
        except (ImportError, AttributeError):
            same = False
        if not same:
            return import_module("distributed").get_worker().address, None
        return None, pickle.loads(pickled_run)(number, no_stop)

    return job


def _checked(answers: list[tuple[str | None, Any]], engine: Engine) -> Iterator[Any]:
    for stranger, result in answers:
        if stranger:
            raise InputError(
                f"the Dask worker at {stranger} does not run this copy of the engine (revision {engine.revision}), "
                "so its results could differ. Install the same monopoly-lab on every machine, and restart the workers."
            )
        yield result


def _await(client: Any, future: Any) -> None:
    checked_at = time.monotonic()
    while not future.done():
        time.sleep(0.005)
        if time.monotonic() - checked_at > _SECONDS_BETWEEN_CHECKS:
            _await_workers(client)
            checked_at = time.monotonic()


def _await_workers(client: Any) -> None:
    """A worker that died may be starting again, and an adaptive cluster may be about to order some."""
    started, warned = time.monotonic(), False
    while not _threads(client):
        waited = 0 if getattr(client.cluster, "plan", None) else time.monotonic() - started
        if waited > SECONDS_OF_PATIENCE / 10 and not warned:
            warn(f"the Dask cluster has no workers. Start one with: dask worker {client.scheduler.address}")
            warned = True
        if waited > SECONDS_OF_PATIENCE:
            raise InputError(
                f"the Dask cluster has had no workers for {SECONDS_OF_PATIENCE:.0f} seconds. Start one with "
                f"`dask worker {client.scheduler.address}`, or call client.wait_for_workers(1) first."
            )
        time.sleep(0.2)


def _threads(client: Any) -> int:
    if client.status == "running":
        with suppress(TimeoutError):
            return sum(client.nthreads(callback_timeout=SECONDS_OF_PATIENCE).values())
    raise _lost_scheduler()


def _lost_scheduler() -> InputError:
    return InputError(
        "the connection to the Dask scheduler was lost. Start it again, and repeat the run. "
        "With a checkpoint, the run goes on from where it stopped."
    )
