"""The one error that building and serving raise."""

from collections.abc import Iterator
from contextlib import contextmanager


class BuildError(Exception):
    """The site cannot be built or served. The message is written for the user."""


@contextmanager
def file_errors_explained() -> Iterator[None]:
    """A full disk or a read-only folder is the user's to mend, and needs no traceback."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        place = error.filename2 or error.filename
        cause = f"{error.strerror or error}{f': {place}' if place else ''}"
        raise BuildError(f"Cannot build the site. {cause}") from error
