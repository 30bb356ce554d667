"""Waiting for work while watching that nothing it depends on has died."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

from goalie.errors import GoalieError

T = TypeVar("T")

CHECK_SECONDS = 0.1


async def supervise(work: Awaitable[T], checks: Iterable[Callable[[], None]]) -> T:
    """The work's result, unless a check raises first. The checks are run in order, again and again."""
    task = asyncio.ensure_future(work)
    try:
        while not task.done():
            await asyncio.wait([task], timeout=CHECK_SECONDS)
            if not task.done():
                _run(checks)
        return task.result()
    except GoalieError:
        # A death shows in several places at once. Let it settle, so that the earliest check names the cause.
        await asyncio.sleep(CHECK_SECONDS)
        _run(checks)
        raise
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)


def _run(checks: Iterable[Callable[[], None]]) -> None:
    for check in checks:
        check()
