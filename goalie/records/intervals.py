"""95% intervals. Counts need not be whole, because trials that are alike count for less than one each."""

import math

import numpy as np
from numpy.typing import NDArray

Z95 = 1.959964


def wilson_interval(successes: float, trials: float) -> tuple[float, float]:
    """Unlike rate ± 2 standard errors, it is still right near 0% and 100%."""
    if trials == 0:
        return 0.0, 1.0
    spread = Z95 * math.sqrt(successes * (trials - successes) / trials + Z95**2 / 4)
    centre = successes + Z95**2 / 2
    scale = trials + Z95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def poisson_interval(events: float, periods: float) -> tuple[float, float]:
    """For the rate of events a period: the score interval, as Wilson's is for a share."""
    centre = events + Z95**2 / 2
    spread = Z95 * math.sqrt(events + Z95**2 / 4)
    return max(0.0, centre - spread) / periods, (centre + spread) / periods


def poisson_difference_interval(first: float, second: float, periods: float) -> tuple[float, float]:
    spread = Z95 * math.sqrt(first + second + Z95**2)
    return (first - second - spread) / periods, (first - second + spread) / periods


def paired_interval(only_first: float, only_second: float, pairs: float) -> tuple[float, float]:
    """For the first rate minus the second, from the pairs that differ (Bonett and Price's adjusted Wald)."""
    first = (only_first + 1) / (pairs + 2)
    second = (only_second + 1) / (pairs + 2)
    spread = Z95 * math.sqrt((first + second - (first - second) ** 2) / (pairs + 2))
    return max(-1.0, first - second - spread), min(1.0, first - second + spread)


def worth_of_a_trial(
    values: NDArray[np.int64],
    clusters: NDArray[np.int64],
    *,
    variance: float | None = None,
    extremes: tuple[int, ...] = (),
) -> float:
    """From 0 to 1, for trials that come in clusters. `variance` is that of one value, were they all independent.

    It is one over Kish's design effect, shrunk by Korn and Graubard's allowance for having seen few clusters. A few
    goals cannot show how alike a cluster's trials are, so half a cluster is imagined at each of the `extremes`.
    """
    sizes = np.bincount(clusters)
    count = int(np.count_nonzero(sizes))
    if count == len(values):
        return 1.0
    one_a_cluster = count / len(values)
    size = 1.0 / one_a_cluster
    imagined = 0.5 * float(np.square(np.subtract(extremes, values.mean())).sum())
    within = len(values) * (float(values.var()) if variance is None else variance) + size * imagined
    if count == 1 or within == 0.0:
        return one_a_cluster
    residuals = np.bincount(clusters, values) - sizes * values.mean()
    between = count / (count - 1) * float(residuals @ residuals) + size * size * imagined
    design_effect = max(1.0, between / within)
    allowance = (Z95 / _students_t(count - 1)) ** 2
    return min(1.0 / design_effect, max(one_a_cluster, allowance / design_effect))


def _students_t(degrees: int) -> float:
    """Its 97.5% point, by Cornish and Fisher's series. That is 11% short for one degree, and under 1% from two."""
    return Z95 + 2.3723 / degrees + 2.8225 / degrees**2 + 2.5558 / degrees**3 + 1.5895 / degrees**4
