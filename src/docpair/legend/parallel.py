"""Rasterise a batch on several cores. It takes most of the time, and resvg holds the interpreter's lock."""

import os
import signal
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import replace
from multiprocessing import get_context, parent_process
from threading import Thread

from docpair.legend.batch import Request
from docpair.legend.drawing.fonts import text_width
from docpair.legend.figure import Figure
from docpair.text.messages import UserError

Result = tuple[Request, Figure | UserError]

# Starting a worker costs about as much as this many figures.
_FIGURES_PER_WORKER = 6


def with_pngs(results: Iterable[Result], count: int) -> Iterator[Result]:
    """Yield the `count` results in order, each figure with its PNG made."""
    workers = min(os.cpu_count() or 1, count // _FIGURES_PER_WORKER)
    if workers < 2:
        yield from results
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"), _start_worker)
    try:
        for _ in range(workers):  # They start, and load a font, while the framework is still being imported.
            pool.submit(text_width, "x", 1)
        waiting: deque[Future[Result]] = deque()
        for result in results:
            waiting.append(pool.submit(_rasterise, *result))
            while waiting and waiting[0].done():
                yield waiting.popleft().result()
        yield from (future.result() for future in waiting)
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker() -> None:
    # An interrupt is for the parent to handle.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A pool whose owner is killed would wait for work forever."""
    parent = parent_process()
    assert parent
    parent.join()
    os._exit(1)


def _rasterise(request: Request, figure: Figure | UserError) -> Result:
    try:
        return request, figure if isinstance(figure, UserError) else replace(figure, rasterised=figure.png)
    except UserError as error:
        return request, error
