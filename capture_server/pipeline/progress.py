"""How stages tell whoever runs them how far they are."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], None]
Progress = Callable[[str, int], AbstractContextManager[Advance]]
"""Opens a task, given its title and its expected number of steps. Tasks may overlap, and advance from any thread."""


@contextmanager
def silent(_title: str, _steps: int) -> Iterator[Advance]:
    yield lambda _: None
