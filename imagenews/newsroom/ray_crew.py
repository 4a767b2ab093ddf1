"""Drafting on a Ray cluster. Pictures travel with their orders, so the nodes need no shared disk."""

import logging
import math
import os
import pickle
import warnings
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from imagenews.errors import ImagenewsError, UsageError
from imagenews.newsroom.drafter import Drafted, Drafter, Order
from imagenews.pipeline import Pipeline

os.environ |= {"RAY_USAGE_STATS_ENABLED": "0", "RAY_USAGE_STATS_REPORT_ENABLED": "0"}

try:
    import ray
    import ray.data
except ImportError:
    raise UsageError('--ray needs Ray. Install it with pip install "imagenews[ray]".') from None

# Ray 2.64 is to drop the only way to cap the retries, so the extra stops short of it.
warnings.filterwarnings("ignore", "`ray_remote_args` is deprecated")

MOST_CORES = 4  # for a worker; past that, another worker is the better use of them
RETRIES = 2  # Ray's own default is for ever, and a batch that crashes its worker would then never end.


class RayCrew:
    capacity = math.inf  # All jobs go into one data set, so that each worker loads the models once.

    def __init__(self, make_pipeline: Callable[[], Pipeline], address: str) -> None:
        self._make_pipeline = make_pipeline
        try:
            ray.init(address=address, log_to_driver=False, logging_level=logging.ERROR)
        except (ConnectionError, ValueError, RuntimeError, ray.exceptions.RayError) as error:
            raise ImagenewsError(f"No Ray cluster answers at {address} ({str(error).splitlines()[0]}).") from None
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        context = ray.data.DataContext.get_current()
        context.enable_progress_bars, context.max_errored_blocks = False, -1

    def draft(self, batches: Sequence[list[Order]]) -> Iterator[Drafted | dict[str, str]]:
        if not batches:
            return
        cores = [int(node["Resources"].get("CPU", 0)) for node in ray.nodes() if node["Alive"]]
        each = min([MOST_CORES, *filter(None, cores)])
        if not (workers := min(len(batches), sum(count // each for count in cores))):
            raise ImagenewsError("The Ray cluster has no node with a CPU.")
        # Reading asks for no CPU of Ray's, so it cannot be kept waiting by workers that wait for it.
        here = {"ray.io/node-id": ray.get_runtime_context().get_node_id()}
        rows = [{"orders": pickle.dumps(orders)} for orders in batches]
        drafted = (
            ray.data.from_items(rows, override_num_blocks=len(rows))
            .map(
                _with_pictures,
                num_cpus=0,
                label_selector=here,
                max_retries=RETRIES,
                compute=ray.data.TaskPoolStrategy(size=1),
            )
            .map(
                _Worker,
                fn_constructor_args=(self._make_pipeline,),
                compute=ray.data.ActorPoolStrategy(min_size=1, initial_size=workers, max_size=workers),
                num_cpus=each,
                max_task_retries=RETRIES,
            )
        )
        for row in (
            row for batch in drafted.iter_batches(batch_size=None, prefetch_batches=0) for row in batch["result"]
        ):
            if isinstance(result := pickle.loads(row), ImagenewsError):
                raise result
            yield result

    def close(self) -> None:
        ray.shutdown()


def _with_pictures(row: dict[str, Any]) -> dict[str, bytes]:
    orders: list[Order] = pickle.loads(row["orders"])
    for order in orders:
        order.pictures = [one.read_bytes() if isinstance(one, Path) else one for one in order.pictures]
    return {"orders": pickle.dumps(orders)}


class _Worker:
    def __init__(self, make_pipeline: Callable[[], Pipeline]) -> None:
        self._drafter = cache(lambda: Drafter(make_pipeline))

    def __call__(self, row: dict[str, Any]) -> dict[str, bytes]:
        return {"result": pickle.dumps(self._result(pickle.loads(row["orders"])))}

    def _result(self, orders: list[Order]) -> Drafted | dict[str, str] | ImagenewsError:
        try:
            self._drafter().load()
        except (ImagenewsError, OSError) as error:
            return ImagenewsError(f"On a Ray node: {error}")
        try:
            return self._drafter().draft(orders)
        except Exception as error:  # It counts as a try, and the orders come back one by one.
            return {order.story_id: str(error) or type(error).__name__ for order in orders}
