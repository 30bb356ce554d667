from pathlib import Path
from typing import Annotated

import typer

import goalie
from goalie.cli.common import AsJson, Force, print_summary

ENCODED = "Wrote {out}: {width} × {height} pixels in {bytes:,} bytes, {ratio:.1f}:1."
DECODED = "Wrote {out}: {width} × {height} pixels."

app = typer.Typer(help="Compress pictures by Quad-Q-learning and fractal coding.", no_args_is_help=True)


@app.command()
def encode(
    image: Annotated[Path, typer.Argument(metavar="IMAGE", help="Any picture that Pillow opens.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The fractal file to write.")],
    rms: Annotated[
        float, typer.Option(metavar="E", help="The error to accept, in grey levels. More gives a smaller file.")
    ] = 8.0,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Compress a picture."""
    print_summary(goalie.fractal_encode(image, file, rms=rms, force=force), ENCODED, as_json)


@app.command()
def decode(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A fractal file.")],
    image: Annotated[Path, typer.Argument(metavar="IMAGE", help="The picture to write, such as out.png.")],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Turn a fractal file back into a picture."""
    print_summary(goalie.fractal_decode(file, image, force=force), DECODED, as_json)
