from pathlib import Path
from typing import Annotated, Any

import typer

import goalie
from goalie.cli.common import AsJson, Force, Seed, print_json, print_sheet, printed_afterwards, progress_bar

app = typer.Typer(help="Rerun a paper's experiments, and write its tables and figures.", no_args_is_help=True)

Folder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="For the report.  [default: runs/ and the study's name]")
]
Seeds = Annotated[
    int | None, typer.Option(metavar="N", help="How many seeds, from --seed on; up to 100.  [default: vqql 3, cart 5]")
]


@app.command()
def vqql(
    out: Folder = None, seed: Seed = 0, seeds: Seeds = None, force: Force = False, as_json: AsJson = False
) -> None:
    """Fernández and Borrajo's goalie, and their open questions. Up to two minutes."""
    _reproduce("vqql", as_json, out=out, seed=seed, seeds=seeds, force=force)


@app.command()
def cart(
    out: Folder = None, seed: Seed = 0, seeds: Seeds = None, force: Force = False, as_json: AsJson = False
) -> None:
    """Claussen, Gutta and Wechsler's cart centering, by Q-learning and QLVQ. About a minute."""
    _reproduce("cart", as_json, out=out, seed=seed, seeds=seeds, force=force)


@app.command()
def fractal(
    images: Annotated[list[Path] | None, typer.Argument(metavar="[IMAGE]...", help="[default: a portrait]")] = None,
    out: Folder = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Their fractal codec, beside a plain quadtree and JPEG. A few seconds a picture."""
    _reproduce("fractal", as_json, images=images, out=out, force=force)


def _reproduce(study: str, as_json: bool, **options: Any) -> None:
    with printed_afterwards(print_sheet) as on_page, progress_bar() as on_progress:
        if not as_json:
            options["on_page"] = on_page
        summary = goalie.reproduce(study, on_progress=on_progress, **options)
    if as_json:
        print_json(summary)
