"""Playing from inside a running event loop, such as a notebook's."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def callers_loop_set_aside() -> Iterator[None]:
    """Lets `asyncio.run` work here. The caller's loop waits meanwhile, as it does for any blocking call.

    A second thread would do without these hooks, which asyncio offers to other loops, but Ctrl-C would not reach it.
    """
    loop = asyncio._get_running_loop()
    if loop is None:
        yield
        return
    task = asyncio.current_task()
    if task:
        asyncio._leave_task(loop, task)
    asyncio._set_running_loop(None)
    try:
        yield
    finally:
        asyncio.set_event_loop(loop)
        asyncio._set_running_loop(loop)
        if task:
            asyncio._enter_task(loop, task)
