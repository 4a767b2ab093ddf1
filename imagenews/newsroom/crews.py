"""Who does the drafting."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Protocol

from imagenews.errors import ImagenewsError, UsageError
from imagenews.newsroom.drafter import Drafted, Drafter, Order
from imagenews.newsroom.isolated import CrashError, Isolated
from imagenews.pipeline import Pipeline

AT_ONCE = 16  # photos


class Crew(Protocol):
    capacity: float
    """The photos to lease at a time."""

    def draft(self, batches: Sequence[list[Order]]) -> Iterator[Drafted | dict[str, str]]:
        """A batch's stories, or why each of its orders failed. An error that no order is to blame for is raised."""
        ...

    def close(self) -> None: ...


class LocalCrew:
    def __init__(
        self, make_pipeline: Callable[[], Pipeline], capacity: int = AT_ONCE, background: bool = False
    ) -> None:
        self.capacity: float = capacity
        self._drafter = Isolated(partial(Drafter, make_pipeline), background=background)

    def load(self) -> None:
        try:
            self._drafter.call(Drafter.load)
        except CrashError as error:
            raise ImagenewsError(f"The models could not be loaded: {error}.") from None

    def draft(self, batches: Sequence[list[Order]]) -> Iterator[Drafted | dict[str, str]]:
        for orders in batches:
            self.load()
            try:
                yield self._drafter.call(Drafter.draft, orders)
            except (CrashError, UsageError, OSError) as error:
                yield {order.story_id: str(error) for order in orders}

    def close(self) -> None:
        self._drafter.close()
