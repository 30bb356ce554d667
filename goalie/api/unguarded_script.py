"""Starting worker processes from a script that has no `if __name__ == "__main__":` guard."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import ModuleSpec

_lock = threading.Lock()
_saved_specs: list[ModuleSpec | None] = []  # one for each call under way, on any thread; the first is the real one


@contextmanager
def main_script_hidden() -> Iterator[None]:
    """A new worker first runs its parent's script again, though ours need nothing from it.

    multiprocessing leaves that out if the script's spec is named `__main__`, as that of a zipped program is.
    """
    main = sys.modules["__main__"]
    with _lock:
        _saved_specs.append(getattr(main, "__spec__", None))
        main.__spec__ = ModuleSpec("__main__", None)
    try:
        yield
    finally:
        with _lock:
            main.__spec__ = _saved_specs.pop()
