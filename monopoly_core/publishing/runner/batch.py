"""Running several notebooks side by side. Each has a kernel of its own, so threads are enough to wait on them."""

import time
from collections.abc import Callable, Iterator, Sequence
from multiprocessing.pool import ThreadPool
from typing import Generic, NamedTuple, TypeVar

from ...inputs import InputError
from ...simulated.runtime.machine import as_many_as_fit
from .execute import FILES_A_KERNEL, NotebookFailed, own_kernel

Job = TypeVar("Job")


class Finished(NamedTuple, Generic[Job]):
    job: Job
    seconds: float
    error: Exception | None


def run_all(
    run: Callable[[Job], object], jobs: Sequence[Job], workers: int, stop_at_failure: bool = True
) -> Iterator[Finished[Job]]:
    """Call `run` on each job, and yield the outcomes.

    With one worker, the jobs run in order and by default stop at a failure, since a notebook may need what an earlier
    one wrote.
    """

    def timed(job: Job) -> Finished[Job]:
        started = time.monotonic()
        try:
            run(job)
        except (NotebookFailed, InputError) as error:
            return Finished(job, time.monotonic() - started, error)
        return Finished(job, time.monotonic() - started, None)

    at_once = as_many_as_fit(max(1, min(workers, len(jobs))), FILES_A_KERNEL)
    with own_kernel(at_once):
        if workers == 1:
            for finished in map(timed, jobs):
                yield finished
                if finished.error and stop_at_failure:
                    return
        else:
            with ThreadPool(at_once) as pool:
                # Later chapters take longest, and would leave the other cores idle if they began last.
                yield from pool.imap_unordered(timed, reversed(jobs))
