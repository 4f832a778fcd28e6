"""Calls into the library: its faults and warnings, its long jobs, and its values."""

import os
import sys
import traceback
import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from itertools import takewhile
from numbers import Integral
from pathlib import Path
from typing import Any

import jpype
import numpy as np
from numpy.typing import NDArray
from sklearn.utils import check_random_state

from zonal._jvm import java_class

FilePath = str | os.PathLike[str]
Plugins = FilePath | Sequence[FilePath] | None
Seed = int | np.random.RandomState | None
Floats = NDArray[np.float64]

#: Java addresses a buffer by an int.
LARGEST_BUFFER = 2**31 - 1
_WAIT_MILLISECONDS = 50
_STOP_MILLISECONDS = 2000
_given: set[tuple[str, str, int]] = set()


class ZonalWarning(UserWarning):
    """A row or column that was dropped or filled, a shortcut, or a doubt about the result."""


def warn(messages: Iterable[object]) -> None:
    """Warn at the line of the user's own code, and of each thing once."""
    stack = list(traceback.walk_stack(sys._getframe()))
    modules = (frame.f_globals.get("__name__", "") for frame, _ in stack)
    ours = takewhile(lambda module: module.partition(".")[0] in ("zonal", "sklearn", "joblib"), modules)
    level = 1 + len(list(ours))
    frame, line = stack[min(level, len(stack)) - 1]
    # By default Python does so too, but forgets whenever pandas or scikit-learn silences a warning of its own.
    is_default = not any(issubclass(ZonalWarning, rule[2]) and rule[1] is None for rule in warnings.filters)
    for message in dict.fromkeys(map(str, messages)):
        key = (message, frame.f_code.co_filename, line)
        if not is_default or key not in _given:
            warnings.warn(message, ZonalWarning, stacklevel=level)
            _given.add(key)


@contextmanager
def library_errors() -> Iterator[None]:
    """Raise the library's faults as Python's own."""
    try:
        yield
    except jpype.JException as fault:
        if isinstance(fault, java_class("io.zonal.api.BadInputException")):
            message = str(bridge("ParameterHints").of(fault))
            raise ValueError(message.replace("-Xmx", "JAVA_OPTS=-Xmx<size>")) from None
        if isinstance(fault, java_class("java.lang.OutOfMemoryError")):
            raise MemoryError("the JVM is out of memory; set JAVA_OPTS=-Xmx<size> before Python starts") from None
        # Java's exceptions do not pickle, so they could not come back from a worker process.
        raise RuntimeError(f"internal fault, in Zonal or a plugin: {fault.stacktrace()}") from None


def bridge(name: str) -> Any:
    return java_class(f"io.zonal.python.{name}")


def runner(name: str) -> Any:
    return java_class(f"io.zonal.runner.{name}")


def finish(job: Any) -> Any:
    """Wait for a job's result. Ctrl-C stops the job too."""
    try:
        while not job.hasEndedWithin(_WAIT_MILLISECONDS):
            pass
    except BaseException:
        job.cancel()
        job.hasEndedWithin(_STOP_MILLISECONDS)
        raise
    return job.result()


def engine(plugins: Plugins, n_jobs: int | None = None) -> Any:
    """Return a ``Zonal``, which is shared by all calls with these settings."""
    paths = [plugins] if isinstance(plugins, str | os.PathLike) else plugins or []
    threads = -1 if n_jobs is None else whole("n_jobs", n_jobs)
    if threads < 0:
        processors = java_class("java.lang.Runtime").getRuntime().availableProcessors()
        # In a worker, joblib says here what its share of the processors is.
        share = os.environ.get("OMP_NUM_THREADS", "")
        threads = max(1, (int(share) if n_jobs is None and share.isdigit() else processors) + 1 + threads)
    return _engine(tuple(str(Path(path).absolute()) for path in paths), threads)


@cache
def _engine(plugins: tuple[str, ...], threads: int) -> Any:
    builder = runner("Zonal").builder().threads(threads).warmUp(True)
    for path in plugins:
        builder.plugins(java_class("java.io.File")(path).toPath())
    return builder.build()


def whole(name: str, value: object, bits: int = 32) -> int:
    if not isinstance(value, Integral) or abs(int(value)) >= 2 ** (bits - 1):
        raise ValueError(f"{name} must be a whole number of at most {bits} bits, not {value!r}")
    return int(value)


def seed(random_state: Seed) -> int:
    """A whole number is the command line's seed. Anything else draws one, as in scikit-learn."""
    if isinstance(random_state, Integral):
        return whole("random_state", random_state, bits=64)
    return int(check_random_state(random_state).randint(2**31 - 1))


def strings(values: Iterable[object]) -> Any:
    return java_class("java.util.Arrays").asList(jpype.JString[:]([str(value) for value in values]))


def listed(objects: Iterable[Any]) -> Any:
    return java_class("java.util.Arrays").asList(jpype.JObject[:](list(objects)))


def buffer(array: NDArray[Any]) -> Any:
    """Show Java the memory of a contiguous array."""
    if array.nbytes > LARGEST_BUFFER:
        raise ValueError(f"an array of {array.nbytes} bytes is more than can cross to Java at once; take fewer rows")
    return jpype.nio.convertToDirectBuffer(array.ravel(order="K"))


def matrix(values: Any) -> Floats:
    rows = [np.array(row) for row in values.toArray()]
    return np.array(rows, dtype=np.float64).reshape(values.rows(), values.columns())


def write_file(path: FilePath, text: str) -> None:
    """Replace a file only once the new one is complete."""
    with library_errors():
        bridge("ModelFiles").write(str(Path(path).absolute()), text)
