"""How much of this machine to use."""

import os
import sys
from contextlib import suppress
from typing import Any

from ...inputs import count

_SPARE_FILES = 64


def worker_count(given: Any) -> int:
    """The user's number, or else the cores that this process may run on."""
    if given is not None:
        return count("workers", given, least=1, most=1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share_of_cores(processes: int) -> dict[str, str]:
    """Environment variables for one of several processes. Without them, each one's linear algebra uses every core."""
    if processes <= 1 or os.environ.get("OMP_NUM_THREADS"):
        return {}
    return {"OMP_NUM_THREADS": str(max(1, worker_count(None) // processes))}


def as_many_as_fit(wanted: int, files_each: int) -> int:
    """How many of the `wanted` child processes can run at once, if each keeps `files_each` of our files open.

    macOS allows a program only 256 open files unless it asks for more, so this function asks.
    """
    if sys.platform == "win32":
        return wanted
    import resource

    needed, (allowed, most) = _SPARE_FILES + wanted * files_each, resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= needed:
        return wanted
    with suppress(ValueError, OSError):
        asked = needed if most == resource.RLIM_INFINITY else min(needed, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (asked, most))
        allowed = asked
    return max(1, (allowed - _SPARE_FILES) // files_each)
