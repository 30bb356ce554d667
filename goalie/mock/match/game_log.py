"""The mock's `.rcg`, in version 6."""

import contextlib
import gzip
import re
import time
from pathlib import Path
from typing import TextIO

from goalie.files import naming_failures, prepare_folder
from goalie.mock.game import Game
from goalie.mock.sensors.show import ShowWriter
from goalie.physics.modes import Mode, call_word
from goalie.physics.pitch import LEFT, RIGHT


class LogWriter:
    """Begins with the first cycle of play. As with rcssserver, the file gets the result's name when it is closed."""

    def __init__(self, game: Game, show: ShowWriter) -> None:
        self._game = game
        show.admit_audience()
        self._show = show
        self._settings = game.settings
        self._folder = Path(self._settings["game_log_dir"]).expanduser()
        self._suffix = ".rcg.gz" if self._settings["game_log_compression"] > 0 else ".rcg"
        self._started = time.strftime(self._settings["log_date_format"])
        self._file: TextIO | None = None
        self._last: dict[str, str] = {}
        with naming_failures("write the game log in", self._folder):  # now, rather than at the kick-off
            prepare_folder(self._folder)

    def write_cycle(self) -> None:
        world = self._game.world
        is_idle = world.mode in (Mode.BEFORE_KICK_OFF, Mode.TIME_OVER)
        if is_idle and self._file is None:
            return
        with naming_failures("write the game log in", self._folder):
            file = self._file or self._open()
            for kind, news in (("playmode", call_word(world.mode, world.mode_side)), ("team", self._show.teams())):
                if self._last.get(kind) != news:
                    self._last[kind] = news
                    is_idle = False
                    file.write(f"({kind} {world.time} {news})\n")
            if not is_idle:
                file.write(f"(show {world.time} {self._show.objects(has_focus=True)})\n")

    def close(self) -> None:
        if self._file is None:
            return
        result = f"{self._result_of(LEFT)}-vs-{self._result_of(RIGHT)}"
        with naming_failures("finish the game log in", self._folder):
            with self._file:
                self._file.write(f'(msg {self._game.world.time} 1 "(result {time.strftime("%Y%m%d%H%M")} {result})")\n')
            if not self._settings["game_log_fixed"]:
                name = self._started * self._settings["game_log_dated"] + result
                self._path.rename(self._unused(re.sub(r"[^\w+-]", "_", name)))

    def _result_of(self, side: int) -> str:
        game = self._game
        if side not in game.team_names:
            return "null"
        parts = [game.team_names[side], game.coach_names.get(side), str(game.goals(side))]
        if all(game.penalties.values()):
            parts.append(str(sum(game.penalties[side])))
        return "_".join(filter(None, parts))

    def _open(self) -> TextIO:
        fixed = self._folder / (self._settings["game_log_fixed_name"] + self._suffix)
        self._path = fixed if self._settings["game_log_fixed"] else self._unused("incomplete")
        self._file = (gzip.open if self._suffix.endswith(".gz") else open)(self._path, "wt", encoding="latin-1")
        self._file.write("\n".join(["ULG6", *self._game.greeting, ""]))
        return self._file

    def _unused(self, name: str) -> Path:
        """Creates the file, so that another server in the same folder cannot take the name."""
        path = self._folder / (name + self._suffix)
        copy = 1
        while True:
            with contextlib.suppress(FileExistsError):
                path.touch(exist_ok=False)
                return path
            copy += 1
            path = self._folder / f"{name}-{copy}{self._suffix}"
