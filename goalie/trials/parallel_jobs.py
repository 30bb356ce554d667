"""Where batches are played: here, in worker processes, or on a Dask cluster.

A batch may be played twice when a worker dies. Whoever receives the results counts each trial once.
"""

import asyncio
import contextlib
import itertools
import logging
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Coroutine, Iterator
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait

from goalie.errors import LOG_FORMAT, GoalieError
from goalie.records.manifest import Announcement
from goalie.records.results import Result
from goalie.trials.plan import Batch
from goalie.trials.trials_on_one_server import News, play_batch

MAX_DEATHS = 3  # of workers on one batch
CLUSTER_PATIENCE = 10.0
BATCHES_PER_THREAD = 2  # in flight on a cluster
_PARENTS_SIGNALS = signal.SIGINT, signal.SIGHUP  # the parent decides when a worker stops

Keep = Callable[[News], None]
log = logging.getLogger(__name__)


def play_batches(
    batches: Iterator[Batch],
    on_result: Callable[[Result], None],
    jobs: int,
    scheduler: str | None,
    on_announcement: Callable[[Announcement], None] = lambda announcement: None,
) -> None:
    with contextlib.closing(_InOrder(on_result)) as in_order:

        def keep(news: News) -> None:
            if isinstance(news, Result):
                in_order.keep(news)
            else:
                on_announcement(news)

        batches = map(in_order.expect, batches)
        if scheduler:
            _play_on_cluster(batches, keep, scheduler)
        elif jobs > 1:
            _play_in_processes(batches, keep, jobs)
        else:
            for batch in batches:
                asyncio.run(play_batch(batch, keep))


class _InOrder:
    """Passes repeatable trials on in the order of their batches, so that a run's files repeat too."""

    def __init__(self, keep: Callable[[Result], None]) -> None:
        self._keep = keep
        self._held: dict[tuple[str, int], Result | None] = {}  # in the order in which they are due

    def expect(self, batch: Batch) -> Batch:
        if batch.plan.is_repeatable(batch.goalie):
            self._held |= dict.fromkeys((batch.goalie.name, number) for number in batch.numbers)
        return batch

    def keep(self, result: Result) -> None:
        if (result.goalie, result.trial) not in self._held:
            self._keep(result)
            return
        self._held[result.goalie, result.trial] = result
        while next_due := next(iter(self._held.values()), None):
            del self._held[next_due.goalie, next_due.trial]
            self._keep(next_due)

    def close(self) -> None:
        """A run that is broken off still keeps all that was finished."""
        for result in filter(None, self._held.values()):
            self._keep(result)


def _attempt(playing: Coroutine[None, None, None]) -> GoalieError | None:
    """What a worker does with a batch. Returns the fault that broke it off, if one did."""
    try:
        asyncio.run(playing)
    except GoalieError as error:
        return error
    return None


class _Worker:
    """A process that plays the batches sent to it, and sends each result back as it comes."""

    def __init__(self, batch: Batch, deaths: int = 0) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end,), daemon=True)
        # Ctrl-C must not reach it before it is ready. The tracker starts first, because that would lift the block.
        resource_tracker.ensure_running()
        before = signal.pthread_sigmask(signal.SIG_BLOCK, _PARENTS_SIGNALS)
        try:
            self._process.start()
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)
        far_end.close()
        self.give(batch, deaths)

    def give(self, batch: Batch, deaths: int = 0) -> None:
        self.batch = batch
        self.deaths = deaths
        with contextlib.suppress(OSError):  # a death shows when the pipe is read
            self.pipe.send(batch)

    def stop(self) -> int | None:
        self._process.terminate()
        self.pipe.close()
        self._process.join()
        return self._process.exitcode


def _work(pipe: Connection) -> None:
    logging.basicConfig(format=LOG_FORMAT)
    for number in _PARENTS_SIGNALS:
        signal.signal(number, lambda *_: None)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _PARENTS_SIGNALS)
    with contextlib.suppress(asyncio.CancelledError, EOFError, OSError):
        threading.Thread(target=_stop_with_parent, daemon=True).start()
        while True:
            pipe.send(_attempt(_play_until_stopped(pipe.recv(), pipe.send)))


async def _play_until_stopped(batch: Batch, keep: Keep) -> None:
    """An exception from a signal handler could land inside the event loop, and leave it waiting for ever."""
    playing = asyncio.create_task(play_batch(batch, keep))
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, playing.cancel)
    await playing


def _stop_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _play_in_processes(batches: Iterator[Batch], keep: Keep, jobs: int) -> None:
    workers: list[_Worker] = []
    try:
        workers.extend(map(_Worker, itertools.islice(batches, jobs)))
        while workers:
            ready = wait([worker.pipe for worker in workers])
            for worker in [worker for worker in workers if worker.pipe in ready]:
                try:
                    news = worker.pipe.recv()
                except (EOFError, OSError):
                    workers.remove(worker)
                    status = worker.stop()
                    if worker.deaths + 1 == MAX_DEATHS:
                        raise GoalieError(
                            f"{MAX_DEATHS} workers died on one batch, the last with status {status}"
                        ) from None
                    workers.append(_Worker(worker.batch, worker.deaths + 1))
                    continue
                if isinstance(news, GoalieError):
                    raise news
                if news:
                    keep(news)
                elif batch := next(batches, None):
                    worker.give(batch)
                else:
                    workers.remove(worker)
                    worker.stop()
    finally:
        for worker in workers:
            worker.stop()


def _play_for_cluster(batch: Batch) -> tuple[list[News], GoalieError | None]:
    results: list[News] = []
    return results, _attempt(play_batch(batch, results.append))


def _play_on_cluster(batches: Iterator[Batch], keep: Keep, address: str) -> None:
    """Dask itself plays a lost worker's batches again."""
    try:
        import distributed
    except ImportError:
        raise GoalieError("--scheduler needs Dask; install it with `pip install '.[dask]'`") from None
    try:
        client = distributed.Client(address, timeout=CLUSTER_PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise GoalieError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        in_flight = distributed.as_completed(loop=client.loop)

        def top_up() -> None:
            room = BATCHES_PER_THREAD * max(1, sum(client.nthreads().values())) - in_flight.count()
            for batch in itertools.islice(batches, max(0, room)):
                in_flight.add(client.submit(_play_for_cluster, batch, pure=False))

        if not client.nthreads():
            log.info("waiting for a worker to join the Dask cluster at %s", address)
        top_up()
        for future in in_flight:
            try:
                results, fault = future.result()
            except Exception as error:
                raise GoalieError(f"the Dask cluster at {address} could not play a batch: {error!r}") from None
            for result in results:
                keep(result)
            if fault:
                raise fault
            top_up()
