from pathlib import Path
from typing import Annotated

import typer

from goalie.cli.common import AsJson, Force, print_json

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
    from goalie.studies.fractal.pictures import encode_file

    facts = encode_file(image, file, rms, force=force)
    if as_json:
        print_json(facts)
    else:
        print("Wrote {out}: {width} × {height} pixels in {bytes:,} bytes, {ratio:.1f}:1.".format_map(facts))


@app.command()
def decode(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A fractal file.")],
    image: Annotated[Path, typer.Argument(metavar="IMAGE", help="The picture to write, such as out.png.")],
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Turn a fractal file back into a picture."""
    from goalie.studies.fractal.pictures import decode_file

    facts = decode_file(file, image, force=force)
    if as_json:
        print_json(facts)
    else:
        print("Wrote {out}: {width} × {height} pixels.".format_map(facts))
