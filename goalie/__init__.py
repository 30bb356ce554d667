"""A goalkeeper for the RoboCup 2D soccer server, and the bench that trains and measures it.

Each command is a function here. It takes the command's options as keywords, returns what `--json` prints, and raises
`GoalieError` for a mistake. docs/commands.md describes them.
"""

TYPE_CHECKING = False  # not from `typing`: this file runs before the program has taken care of Ctrl-C

_HOMES = {
    "GoalieError": "goalie.errors",
    "collect": "goalie.api.train",
    "fractal_decode": "goalie.api.fractal",
    "fractal_encode": "goalie.api.fractal",
    "inspect": "goalie.api.inspect",
    "play": "goalie.api.play",
    "probe": "goalie.api.probe",
    "replay": "goalie.api.replay",
    "report": "goalie.api.report",
    "reproduce": "goalie.api.reproduce",
    "serve": "goalie.api.serve",
    "train": "goalie.api.train",
    "trial": "goalie.api.trial",
}

if TYPE_CHECKING:
    from goalie.api.fractal import fractal_decode as fractal_decode
    from goalie.api.fractal import fractal_encode as fractal_encode
    from goalie.api.inspect import inspect as inspect
    from goalie.api.play import play as play
    from goalie.api.probe import probe as probe
    from goalie.api.replay import replay as replay
    from goalie.api.report import report as report
    from goalie.api.reproduce import reproduce as reproduce
    from goalie.api.serve import serve as serve
    from goalie.api.train import collect as collect
    from goalie.api.train import train as train
    from goalie.api.trial import trial as trial
    from goalie.errors import GoalieError as GoalieError
else:
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        """Each is imported when first used, so that nobody pays for another command's libraries."""
        from importlib import import_module

        if name not in _HOMES:
            raise AttributeError(f"module 'goalie' has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
