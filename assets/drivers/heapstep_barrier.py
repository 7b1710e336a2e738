"""Tells which exceptions come of confinement. src/course/grade/barrier.rs has their names."""

from __future__ import annotations

import errno

BARRIERS = {errno.EACCES: "file", errno.EPERM: "system", errno.EFBIG: "disk", errno.ENOMEM: "memory"}


def barrier(error: BaseException | None) -> str | None:
    """A library often wraps the system's refusal in an exception of its own."""
    for _ in range(10):
        if error is None:
            break
        if isinstance(error, MemoryError):
            return "memory"
        if type(error).__name__ == "gaierror":
            return "system"
        if isinstance(error, OSError) and error.errno in BARRIERS:
            return BARRIERS[error.errno]
        error = error.__cause__ or error.__context__
    return None
