"""What goes wrong. Each exception has the library's message."""

import sys
import warnings
from types import FrameType


class Error(Exception):
    """The base of all the others."""


class ArgumentError(Error, ValueError):
    """A malformed number, rule, suffix or file extension."""


class InputError(Error, ValueError):
    """A pattern that cannot be opened or understood, or an illegal move."""


class OutputError(Error, OSError):
    """A failed write."""


class RangeError(Error, ValueError):
    """A generation in the past, or a pattern that does not suit the request."""


class MemoryLimitError(Error, MemoryError):
    """The memory limit, or the system's, is reached."""


class TimeLimitError(Error, TimeoutError):
    """The time limit has passed, and there is no partial answer."""


class CertificateError(Error, ValueError):
    """A certificate that is malformed or does not hold."""


class InputWarning(UserWarning):
    """Input was read, but perhaps not as its author meant."""


def of_status(status: int, message: str) -> Error:
    return (ArgumentError, InputError, OutputError, RangeError, MemoryLimitError, TimeLimitError,
            CertificateError)[status - 1](message)


def warn(message: str) -> None:
    """Blames the first caller outside the package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, InputWarning, stacklevel=level)
