"""What a refinement has changed in a policy, and whether that helped."""

from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goalie.policy.table import Policy, Table
from goalie.records.intervals import paired_interval

SWITCHES_SHOWN = 3


def changes_between(before: Policy, after: Policy) -> dict[str, Any]:
    """For each table that still has its codebook."""
    pairs = ((name, before.tables[name], table) for name, table in after.tables.items())
    return {name: _changes(old, new) for name, old, new in pairs if np.array_equal(old.codebook, new.codebook)}


def comparison(before: NDArray[np.bool_], after: NDArray[np.bool_]) -> dict[str, Any]:
    """From which of the same episodes each policy kept out."""
    interval = paired_interval(int((after & ~before).sum()), int((before & ~after).sum()), len(after))
    return {"trials": len(after), "before": float(before.mean()), "after": float(after.mean()), "ci95": list(interval)}


def _changes(before: Table, after: Table) -> dict[str, Any]:
    shares = after.visits.sum(axis=1) / max(1, after.visits.sum())
    old, new = (np.array(table.actions)[table.q.argmax(axis=1)] for table in (before, after))
    changed = np.flatnonzero(old != new)
    switches = Counter[tuple[str, str]]()
    for cell in changed:
        switches[str(old[cell]), str(new[cell])] += shares[cell]
    return {
        "cells": len(shares),
        "changed_cells": len(changed),
        "share": float(shares[changed].sum()),
        "switches": [
            {"from": old_action, "to": new_action, "share": float(share)}
            for (old_action, new_action), share in switches.most_common(SWITCHES_SHOWN)
        ],
    }
