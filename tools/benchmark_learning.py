"""Codebook design beside scikit-learn and faiss, and the Gymnasium environment. Needs the `benchmark` extra.

python -m tools.benchmark_learning [codebooks] [scaling] [environment]
"""

import statistics
import sys
import time
from collections.abc import Callable

import faiss
import gymnasium
import numpy as np
from sklearn.cluster import KMeans
from threadpoolctl import threadpool_limits

from goalie.learning import Codebook, design_codebook
from goalie.training.recipe import open_recipe
from goalie.training.train import collect

SEED, STATES = 5003, 94_852
ENVIRONMENT = "goalie.training.environment:goalie/Save-v0"


def timed(work: Callable[[], object], rounds: int = 3) -> tuple[float, object]:
    """The median seconds, and the last result."""
    seconds = []
    for _ in range(rounds):
        start, result = time.perf_counter(), work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result


def distortion(states: np.ndarray, vectors: np.ndarray) -> float:
    nearest = vectors[Codebook(vectors.astype(float), np.ones(states.shape[1])).cells(states)]
    return float(((states - nearest) ** 2).sum(axis=1).mean())


def by_faiss(states: np.ndarray, cells: int) -> np.ndarray:
    means = faiss.Kmeans(states.shape[1], cells)
    means.train(states)
    return means.centroids


def compare(name: str, states: np.ndarray, cells: int, threads: int) -> None:
    """Everyone has its default settings, and gets its input in the type that it likes."""
    single = states.astype(np.float32)
    with threadpool_limits(threads):
        ours, *others = (
            timed(lambda: design_codebook(states, cells, threads=threads).vectors),
            timed(lambda: KMeans(cells, random_state=0).fit(states).cluster_centers_, rounds=1),
            timed(lambda: by_faiss(single, cells)),
        )
    error = distortion(states, ours[1])
    peers = (f"{took / ours[0]:.1f}×, {error / distortion(states, found) - 1:+.1%}" for took, found in others)
    print(
        f"| {name} | {cells:,} | {threads} | {1000 * ours[0]:.0f} ms, {error:.3g} |", " | ".join(peers), "|", flush=True
    )


def paper_states(count: int) -> np.ndarray:
    return collect(open_recipe("paper"), count // 4, SEED).features[:count]


def codebooks() -> None:
    states = paper_states(STATES)
    design_codebook(states, 2)  # compiles
    print("| States | Cells | Threads | Ours: time, distortion | Against scikit-learn | Against faiss |")
    for cells in (1024, 2048):
        for threads in (1, 2):
            compare("the paper's, 4 features", states, cells, threads)
    compare("its first 2 features", states[:, :2].copy(), 1024, 2)
    played = collect(open_recipe("champion"), STATES // 5, SEED)
    stops = played.features[played.tables == 0][:STATES]
    stops = (stops / stops.std(axis=0))[:, :16]
    for width in (8, 16):
        compare(f"{width} of the champion's features", stops[:, :width].copy(), 1024, 2)
    compare("16 independent normal features", np.random.default_rng(SEED).normal(size=(STATES, 16)), 1024, 2)


def scaling() -> None:
    states = paper_states(10 * STATES)
    for cells in (1024, 2048):
        for threads in (1, 2):
            few, many = (
                timed(lambda: design_codebook(states[:count], cells, threads=threads), 5)[0]  # noqa: B023
                for count in (STATES, len(states))
            )
            print(f"{cells:,} cells, {threads} threads: ten times the states take {many / few:.1f} times as long")


def environment() -> None:
    """A step that only restarts an episode is not counted."""
    for recipe, count in (("paper", 8192), ("paper", 64), ("paper", 1), ("champion", 8192)):
        envs = gymnasium.make_vec(ENVIRONMENT, count, recipe=recipe)
        envs.reset(seed=SEED)
        choices = np.random.default_rng(SEED).integers(0, envs.single_action_space.n, (101, count))
        steps, calls, start = 0, 0, time.perf_counter()
        while (seconds := time.perf_counter() - start) < 2.0:
            _, _, terminated, truncated, _ = envs.step(choices[calls % len(choices)])
            steps, calls = steps + count - np.count_nonzero(terminated | truncated), calls + 1
        print(f"{recipe}, {count:,} environments: {steps / seconds:,.0f} steps a second")


if __name__ == "__main__":
    for part in sys.argv[1:] or ("codebooks", "scaling", "environment"):
        {"codebooks": codebooks, "scaling": scaling, "environment": environment}[part]()
