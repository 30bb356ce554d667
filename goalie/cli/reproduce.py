from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from goalie.cli.common import AsJson, Force, Seed, print_json, print_sheet, progress_bar

if TYPE_CHECKING:
    from goalie.studies.findings import Findings, Progress

app = typer.Typer(help="Rerun a paper's experiments, and write its tables and figures.", no_args_is_help=True)

Folder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="For the report.  [default: runs/ and the study's name]")
]
Seeds = Annotated[int, typer.Option(metavar="N", min=1, max=100, help="How many seeds, from --seed on.")]


@app.command()
def vqql(out: Folder = None, seed: Seed = 0, seeds: Seeds = 3, force: Force = False, as_json: AsJson = False) -> None:
    """Fernández and Borrajo's goalie, and their open questions. Up to two minutes."""
    from goalie.studies.vqql import reproduce_vqql

    _run("vqql", lambda show: reproduce_vqql(range(seed, seed + seeds), on_progress=show), out, force, as_json)


@app.command()
def cart(out: Folder = None, seed: Seed = 0, seeds: Seeds = 5, force: Force = False, as_json: AsJson = False) -> None:
    """Claussen, Gutta and Wechsler's cart centering, by Q-learning and QLVQ. About a minute."""
    from goalie.studies.cart import reproduce_cart

    _run("cart", lambda show: reproduce_cart(range(seed, seed + seeds), on_progress=show), out, force, as_json)


@app.command()
def fractal(
    images: Annotated[list[Path] | None, typer.Argument(metavar="[IMAGE]...", help="[default: a portrait]")] = None,
    out: Folder = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Their fractal codec, beside a plain quadtree and JPEG. A few seconds a picture."""
    from goalie.studies.fractal.comparison import reproduce_fractal

    _run("fractal", lambda show: reproduce_fractal(images or (), on_progress=show), out, force, as_json)


def _run(name: str, study: Callable[["Progress"], "Findings"], out: Path | None, force: bool, as_json: bool) -> None:
    from goalie.studies.findings import PAGE, check_folder

    folder = out or Path("runs", name)
    check_folder(folder, force=force)
    with progress_bar(name) as show:
        findings = study(show)
    findings.write(folder)
    if as_json:
        print_json(findings.figures | {"out": str(folder)})
    else:
        print_sheet(findings.sheet, folder / PAGE)
