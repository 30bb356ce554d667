"""Fuzz one reader with atheris, which needs `pip install atheris`. A crash is kept in OUT, once for each place.

python -m tools.fuzz READER OUT [SECONDS]
"""

import logging
import os
import random
import re
import sys
import traceback
import warnings
from pathlib import Path

import atheris

os.environ["NUMBA_BOUNDSCHECK"] = "1"
# numba cannot compile instrumented code.
with atheris.instrument_imports(
    include=["goalie"], exclude=["goalie.physics", "goalie.world", "goalie.keeper", "goalie.policy.table"]
):
    import goalie.agent.replay
    import goalie.reports.page
    import goalie.trials.logged_shots  # noqa: F401
from goalie.studies.fractal import codec, stream
from goalie.studies.fractal.entropy import Coder
from tools.fuzz_targets import READERS, SAMPLES, try_input

VALUE = re.compile(rb'(?<![\w.])(?:-?\d[\d.e-]*|"[^"\n]*"|true|false|null)')
EXTREMES = [
    *b"0 -0 1 -1 2 0.5 180 -180 360 1e-9 1e-300 1e-320 0.999999999 99999 999999999999 -999999999999".split(),
    *b'999999999999e9 -999999999999e9 1e999 NaN nan inf -Infinity null true [] {} [[]] "" "\\u0000" "\\ud800"'.split(),
    b"9" * 400,
    b'"' + b"x" * 400 + b'"',
]


def mutate(data: bytes, longest: int, seed: int) -> bytes:
    """Random bytes rarely get past a parser, so most changes put an extreme in the place of one value."""
    dice, values = random.Random(seed), list(VALUE.finditer(data))
    if not values or dice.random() < 0.35:
        return atheris.Mutate(data, longest)
    value = dice.choice(values)
    return (data[: value.start()] + dice.choice(EXTREMES) + data[value.end() :])[:longest]


class Unforgiving(logging.Handler):
    """A failure that the goalie plays on after is still a finding."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info:
            raise record.exc_info[1]


def main() -> None:
    name, out, seconds = sys.argv[1], Path(sys.argv[2], sys.argv[1]), (sys.argv[3:] or ["180"])[0]
    if name == "fractal":
        for function in (codec.decode, codec._decode_plane, stream.transcribe, stream._tree, Coder.code):
            atheris.instrument_func(function)
    (corpus := out / "corpus").mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(SAMPLES[READERS[name]]()):
        (corpus / f"sample{number}").write_bytes(sample)
    logging.getLogger("goalie").addHandler(Unforgiving())
    warnings.simplefilter("error", RuntimeWarning)

    def try_one(data: bytes) -> None:
        try:
            try_input(READERS[name], data)
        except Exception as error:
            frame = [
                frame for frame in traceback.extract_tb(error.__traceback__) if "site-packages" not in frame.filename
            ][-1]
            crash = out / f"crash-{type(error).__name__}-{Path(frame.filename).stem}-{frame.lineno}"
            if not crash.exists():
                crash.write_bytes(data)
                print(f"{crash}: {error!r:.200}")

    limits = f"-max_total_time={seconds}", "-timeout=20", "-rss_limit_mb=3000", "-max_len=40000"
    atheris.Setup([name, str(corpus), f"-artifact_prefix={out}/", *limits], try_one, custom_mutator=mutate)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
