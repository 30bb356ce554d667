"""`goalie.reproduce`"""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from goalie.api.argument_types import with_checked_types
from goalie.api.options import checked_seed, in_range, listed, optional_path
from goalie.api.output import OnProgress, Summary, as_printed, ignore
from goalie.errors import GoalieError, suggestion
from goalie.reports.figure_page import Sheet
from goalie.studies.findings import PAGE, Findings, check_folder

STUDIES = "vqql", "cart", "fractal"
MAX_SEEDS = 100


@with_checked_types
def reproduce(
    study: str,
    images: str | Path | Iterable[str | Path] | None = None,
    *,
    out: str | Path | None = None,
    seed: int = 0,
    seeds: int | None = None,
    force: bool = False,
    on_progress: OnProgress = ignore,
    on_page: Callable[[Sheet, Path], None] = ignore,
) -> Summary:
    """Rerun the study `vqql`, `cart` or `fractal`, write its report to the folder `out`, and return its figures.

    Only `fractal` takes `images`. The other two take `seeds` seeds from `seed` on, by default 3 and 5.
    `on_page` is given the report's tables and pictures, and its path.
    """
    run_study = _prepare(study, listed(images), checked_seed(seed), seeds)
    folder = optional_path(out) or Path("runs", study)
    check_folder(folder, force=force)
    on_progress(0, None, study)
    findings = run_study(on_progress=lambda done, total, step: on_progress(done, total, f"{study} {step}"))
    findings.write(folder)
    on_page(findings.sheet, folder / PAGE)
    return as_printed(findings.figures | {"out": str(folder)})


def _prepare(study: str, images: list[str | Path], seed: int, seeds: int | None) -> Callable[..., Findings]:
    """The study with its inputs. Only the one that is asked for is imported."""
    if study not in STUDIES:
        raise GoalieError(f"there is no study {study!r}{suggestion(study, STUDIES)}")
    if study == "fractal":
        if seed or seeds is not None:
            raise GoalieError("nothing in the fractal study is random; drop --seed and --seeds")
        from goalie.studies.fractal.comparison import reproduce_fractal

        return partial(reproduce_fractal, images)
    if images:
        raise GoalieError(f"the study {study} takes no images; only fractal does")
    if seeds is not None:
        seeds = in_range("--seeds", seeds, 1, MAX_SEEDS)
    if study == "vqql":
        from goalie.studies.vqql import study as vqql

        return partial(vqql.reproduce_vqql, range(seed, seed + (seeds or vqql.SEEDS)))
    from goalie.studies.cart import study as cart

    return partial(cart.reproduce_cart, range(seed, seed + (seeds or cart.SEEDS)))
