"""Figure 3 of Claussen, Gutta and Wechsler: quality and time against the compression ratio, beside JPEG."""

import io
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import cbook
from matplotlib.figure import Figure
from PIL import Image

from goalie.reports.figure_page import Sheet, new_figure
from goalie.studies.findings import Findings, Progress, unwatched
from goalie.studies.fractal.codec import decode, encode
from goalie.studies.fractal.pictures import open_picture
from goalie.studies.fractal.quadtree import by_trying, by_trying_bath

SIDE = 256
RATIOS = (8, 11, 16, 24, 32, 48)
ERRORS = tuple(np.geomspace(1.5, 48, 16))
QUALITIES = (96, 93, 90, 85, 80, 70, 60, 50, 40, 30, 23, 17, 13, 10, 8, 6, 4, 3, 2, 1)
QUAD_Q = "Quad-Q"
JPEG = "JPEG"
PLAIN = {"Plain quadtree": by_trying, "Plain, Bath only": by_trying_bath}
TIMINGS = 3  # of which the quickest counts

Curve = dict[str, list[float]]  # `ratio`, in rising order, with `psnr` and `seconds`


def reproduce_fractal(images: Sequence[str | Path] = (), *, on_progress: Progress = unwatched) -> Findings:
    """Each picture is made grey and 256 pixels square. Without any, it takes matplotlib's portrait of Grace Hopper."""
    paths = list(map(Path, images)) or [Path(cbook.get_sample_data("grace_hopper.jpg", asfileobj=False))]
    pictures = [open_picture(path).convert("L").resize((SIDE, SIDE), Image.Resampling.LANCZOS) for path in paths]
    found: list[dict[str, Any]] = []
    for path, picture in zip(paths, pictures, strict=True):
        on_progress(len(found), len(paths), path.name)
        curves = {
            QUAD_Q: _curve(picture, encode, decode, ERRORS),
            **{name: _curve(picture, partial(encode, partition=how), decode, ERRORS) for name, how in PLAIN.items()},
            JPEG: _curve(picture, _as_jpeg, lambda data: Image.open(io.BytesIO(data)), QUALITIES),
        }
        found.append({"name": path.name, "curves": curves} | _compare(curves))
    sheet = Sheet("Fractal compression, reproduced")
    _add_tables(sheet, found)
    for number, (facts, picture) in enumerate(zip(found, pictures, strict=True), 1):
        sheet.add_figure(f"picture{number}", _draw(facts, picture), f"{facts['name']}. Times include learning.")
    return Findings({"pictures": found}, sheet)


def psnr(original: Image.Image, copy: Image.Image) -> float:
    """In dB. A perfect copy counts as 100."""
    error = np.mean((np.asarray(original, float) - np.asarray(copy)) ** 2)
    return float(10 * np.log10(255**2 / max(error, 255**2 / 1e10)))


def _as_jpeg(picture: Image.Image, quality: float) -> bytes:
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=int(quality), optimize=True)
    return file.getvalue()


def _curve(
    picture: Image.Image, pack: Callable[..., bytes], unpack: Callable[[bytes], Image.Image], settings: Sequence[float]
) -> Curve:
    points = []
    for setting in settings:
        seconds = []
        for _ in range(TIMINGS):
            start = time.perf_counter()
            data = pack(picture, setting)
            seconds.append(time.perf_counter() - start)
        points.append((SIDE**2 / len(data), psnr(picture, unpack(data)), min(seconds)))
    return dict(zip(("ratio", "psnr", "seconds"), map(list, zip(*sorted(points), strict=True)), strict=True))


def _at(curve: Curve, key: str, ratios: Any) -> Any:
    """Not a number where the codec does not reach the ratio."""
    return np.interp(np.log(ratios), np.log(curve["ratio"]), curve[key], left=np.nan, right=np.nan)


def _compare(curves: dict[str, Curve]) -> dict[str, Any]:
    """The crossover is the ratio from which Quad-Q stays ahead of JPEG, as far as both reach."""
    ratios = np.geomspace(2, 1000, 600)
    lead = _at(curves[QUAD_Q], "psnr", ratios) - _at(curves[JPEG], "psnr", ratios)
    both_reach = ~np.isnan(lead)
    ratios = ratios[both_reach]
    is_ahead = np.logical_and.accumulate(lead[both_reach][::-1] > 0)[::-1]
    return {
        "crossover": round(float(ratios[is_ahead][0]), 1) if is_ahead.any() else None,
        "is_always_ahead": bool(len(is_ahead) and is_ahead.all()),
        "against": {name: _against(curves[QUAD_Q], curves[name]) for name in PLAIN},
    }


def _against(ours: Curve, theirs: Curve) -> dict[str, float] | None:
    loss = _at(theirs, "psnr", RATIOS) - _at(ours, "psnr", RATIOS)
    speed = _at(theirs, "seconds", RATIOS) / _at(ours, "seconds", RATIOS)
    both = ~np.isnan(loss)
    return {"speed": float(speed[both].mean()), "loss": float(loss[both].mean())} if both.any() else None


def _add_tables(sheet: Sheet, found: list[dict[str, Any]]) -> None:
    summary = [("Picture", "Beats JPEG from", "Published", *(f"{name}: speed, loss" for name in PLAIN))]
    quality = [("Picture", "Codec", *(f"{ratio}:1" for ratio in RATIOS))]
    for facts in found:
        crossover = (
            f"{facts['crossover']}:1" + ", its lowest" * facts["is_always_ahead"] if facts["crossover"] else "never"
        )
        against = ("{speed:.1f}×, {loss:.2f} dB".format_map(each) if each else "" for each in facts["against"].values())
        summary.append((facts["name"], crossover, "11:1", *against))
        for codec, curve in facts["curves"].items():
            cells = ("" if np.isnan(value) else f"{value:.1f}" for value in _at(curve, "psnr", RATIOS))
            quality.append((facts["name"] * (codec == QUAD_Q), codec, *cells))
    sheet.add_table("Quad-Q", summary, "Speed and loss are means over the ratios below, at equal file sizes.")
    sheet.add_table("PSNR in dB", quality, "The ratio is pixels over the bytes of the whole file.", words=2)


def _draw(facts: dict[str, Any], picture: Image.Image) -> Figure:
    figure, (quality, times, sample) = new_figure(3, height=3.6)
    for codec, curve in facts["curves"].items():
        quality.plot(curve["ratio"], curve["psnr"], marker=".", label=codec)
        times.plot(curve["ratio"], 1000 * np.array(curve["seconds"]), marker=".")
    for axes, label in ((quality, "PSNR, dB"), (times, "encoding, ms")):
        axes.set(xscale="log", xlabel="compression ratio", ylabel=label)
        axes.set_xticks([4, 8, 16, 32, 64, 128], ["4", "8", "16", "32", "64", "128"])
        axes.minorticks_off()
        axes.grid(alpha=0.3)
    quality.legend()
    data = encode(picture)
    sample.imshow(decode(data), "gray", vmin=0, vmax=255)
    sample.set(title=f"Quad-Q at {SIDE**2 / len(data):.0f}:1", xticks=[], yticks=[])
    return figure
