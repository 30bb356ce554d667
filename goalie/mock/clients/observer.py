"""What the trainer's and an online coach's connection share: both see the whole pitch."""

import re
from abc import abstractmethod

from goalie.mock.clients.client import BAD_FORM, Client
from goalie.mock.game import Game
from goalie.mock.sensors.exact_view import exact_view
from goalie.mock.sensors.text import write_exact_view
from goalie.physics.pitch import GOAL_DEPTH, HALF_LENGTH, HALF_WIDTH, POST_RADIUS, SIDE_LETTERS, defending_side
from goalie.protocol.sexpr import Expression, MalformedError, read_each

_COMMAND = re.compile(r"\s*\(\s*(\w+) ?(.*)\)", re.DOTALL)


class ObserverClient(Client):
    """Reads one command from each datagram."""

    def __init__(self, game: Game, version: int) -> None:
        super().__init__(version)
        self._game = game
        self._world = game.world
        self._is_on = {"eye": False, "ear": False}

    def thinks(self) -> bool:
        return self._is_on["eye"] and self.is_connected

    def report(self) -> None:
        if self._is_on["eye"]:
            self.sense(exact_view(self._game), write_exact_view)

    def obey(self, text: str) -> None:
        try:
            if (found := _COMMAND.match(text)) is None:
                raise MalformedError("not a command")
            reply = self._say(found[2]) if found[1] == "say" else self._answer(next(read_each(text)))
        except MalformedError:
            reply = BAD_FORM
        self._game.tell_calls()
        if reply:
            self.send(reply)

    @abstractmethod
    def _say(self, text: str) -> str: ...

    def _answer(self, command: list[Expression]) -> str:
        match command:
            case ["done", *_]:
                self.is_awaited = False
                return ""
            case ["eye" | "ear" as sense, "on" | "off" as state]:
                self._is_on[sense] = state == "on"
                return f"(ok {sense} {state})"
            case ["look", *_]:
                return write_exact_view(exact_view(self._game), "ok look")
            case ["check_ball", *_]:
                return f"(ok check_ball {self._world.time} {self._whereabouts_of_ball()})"
            case ["team_names", *_]:
                teams = (f" (team {SIDE_LETTERS[side]} {name})" for side, name in self._game.team_names.items())
                return f"(ok team_names{''.join(teams)})\n"
            case ["compression", *_]:
                return "(warning compression_unsupported)"
            case ["eye" | "ear" | "change_mode" | "change_player_type", *_]:
                return BAD_FORM
        return "(error unknown_command)"

    def _whereabouts_of_ball(self) -> str:
        params = self._world.params
        ball = self._world.ball.pos
        depth = abs(ball.real) - HALF_LENGTH - params.ball_size
        if 0 <= depth <= GOAL_DEPTH and abs(ball.imag) <= (params.goal_width + POST_RADIUS) / 2:
            return f"goal_{SIDE_LETTERS[defending_side(ball)]}"
        return "out_of_field" if depth > 0 or abs(ball.imag) > HALF_WIDTH + params.ball_size else "in_field"
