"""Sharing compiled work between the cores. Results never depend on how many there are."""

from concurrent.futures import ThreadPoolExecutor

from goalie.cores import usable_cores


def thread_pool(threads: int | None = None) -> ThreadPoolExecutor:
    """By default, one thread for each core that this process may use."""
    return ThreadPoolExecutor(threads or usable_cores())


def chunks(numbers: range, size: int) -> list[range]:
    return [numbers[start : start + size] for start in range(0, len(numbers), size)]


def spans(count: int, size: int) -> list[slice]:
    """The same for the rows of an array."""
    return [slice(part.start, part.stop) for part in chunks(range(count), size)]
