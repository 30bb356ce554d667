"""The `goalie` command: options in, one call, output.

The functions check the options. Each is imported when it is called, so that `--help` and `play` start quickly.
"""

import io
import logging
import re
import signal
import sys

import typer

from goalie.cli import fractal, inspect, play, probe, replay, report, reproduce, serve, train, trial
from goalie.cli.parsing import apply_rules
from goalie.errors import LOG_FORMAT, GoalieError

INTERRUPTED = 130
_LONG_WORD = re.compile(r"(\S{300})\S+")  # a message may quote whatever a file holds

app = typer.Typer(
    help="A goalkeeper for the RoboCup 2D soccer server, and the bench that trains and measures it.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(play.play)
app.command()(trial.trial)
app.command()(probe.probe)
app.command()(train.train)
app.command()(train.collect)
app.command()(serve.serve)
app.command()(replay.replay)
app.command()(report.report)
app.command()(inspect.inspect)
app.add_typer(reproduce.app, name="reproduce")
app.add_typer(fractal.app, name="fractal")
apply_rules(app)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show costs no results
    logging.basicConfig(format=LOG_FORMAT)
    logging.getLogger("goalie").setLevel(logging.INFO)
    try:
        _stop_in_order_on_signals()
        status = app(prog_name="goalie", standalone_mode=False)
    except GoalieError as error:
        sys.exit("goalie: " + _LONG_WORD.sub(r"\1...", str(error)))
    except MemoryError:
        sys.exit("goalie: out of memory; try a smaller input, or fewer --jobs")
    except (typer.Abort, KeyboardInterrupt):
        status = INTERRUPTED
    except Exception as error:
        if _is_interruption(error):
            sys.exit(INTERRUPTED)
        if not hasattr(error, "format_message"):  # which the errors of the option parser have
            raise
        is_help = not sys.argv[1:]
        print(
            error.format_message() if is_help else f"goalie: {error.format_message().rstrip('.')}; see --help",
            file=sys.stderr,
        )
        status = 2
    sys.exit(status)


def _stop_in_order_on_signals() -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, lambda *_: signal.raise_signal(signal.SIGINT))


def _is_interruption(error: BaseException | None) -> bool:
    """Ctrl-C inside an import can come out as the cause of an ImportError or a RuntimeError."""
    return error is not None and (isinstance(error, KeyboardInterrupt) or _is_interruption(error.__cause__))
