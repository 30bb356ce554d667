"""The fractal codec on pictures that it was not tuned on, which was done on `camera` and `astronaut`.

python -m tools.benchmark_fractal OUT
"""

import sys
from pathlib import Path

import skimage.data
from PIL import Image

from goalie.cli.common import print_sheet
from goalie.studies.findings import PAGE
from goalie.studies.fractal.codec import decode, encode
from goalie.studies.fractal.comparison import reproduce_fractal
from tools.benchmark_learning import timed

PICTURES = ("chelsea", "coffee", "coins", "rocket", "brick", "text")


def main(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    paths = [out / f"{name}.png" for name in PICTURES]
    for path in paths:
        Image.fromarray(getattr(skimage.data, path.stem)()).save(path)
    findings = reproduce_fractal(paths)
    findings.write(out)
    print_sheet(findings.sheet, out / PAGE)
    for path in paths:
        small, large = (Image.open(path).convert("L").resize((side, side), Image.LANCZOS) for side in (256, 810))
        (once, data), (tenfold, _) = (timed(lambda each=each: encode(each)) for each in (small, large))
        back = timed(lambda data=data: decode(data))[0]
        print(
            f"{path.stem}: encoded in {once:.3f} s, decoded in {back:.3f} s; 810² takes {tenfold / once:.1f}× as long"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
