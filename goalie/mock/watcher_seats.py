"""The connections that see the whole pitch: the trainer's and the online coaches'."""

import re
from abc import abstractmethod
from collections.abc import Callable

from goalie.mock.game import TEAM_SIZE, Game
from goalie.mock.seat import BAD_FORM, Seat
from goalie.mock.speech import say
from goalie.mock.views import exact_view
from goalie.physics.geometry import clamp
from goalie.physics.modes import CALLS, is_play_mode
from goalie.physics.pitch import GOAL_DEPTH, HALF_LENGTH, HALF_WIDTH, POST_RADIUS, SIDE_LETTERS, defending_side
from goalie.protocol.sexpr import Expression, MalformedError, is_number, number, point, read_each, whole
from goalie.world.calls import set_mode
from goalie.world.commands import place_ball, place_player

_COMMAND = re.compile(r"\s*\(\s*(\w+) ?(.*)\)", re.DOTALL)


class WatcherSeat(Seat):
    """Reads one command from each datagram."""

    def __init__(self, game: Game, version: int) -> None:
        super().__init__(version)
        self._game, self._world = game, game.world
        self._is_on = {"eye": False, "ear": False}

    def thinks(self) -> bool:
        return self._is_on["eye"] and self.is_taken

    def report(self) -> None:
        if self._is_on["eye"]:
            self.send(f"(see_global {exact_view(self._game)})")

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
                return f"(ok look {exact_view(self._game)})"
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
        params, ball = self._world.params, self._world.ball.pos
        depth = abs(ball.real) - HALF_LENGTH - params.ball_size
        if 0 <= depth <= GOAL_DEPTH and abs(ball.imag) <= (params.goal_width + POST_RADIUS) / 2:
            return f"goal_{SIDE_LETTERS[defending_side(ball)]}"
        return "out_of_field" if depth > 0 or abs(ball.imag) > HALF_WIDTH + params.ball_size else "in_field"


class TrainerSeat(WatcherSeat):
    def __init__(self, game: Game, version: int, kick_off: Callable[[], None], reseed: Callable[[int], None]):
        super().__init__(game, version)
        self._kick_off, self._reseed = kick_off, reseed

    def hear_referee(self, time: int, word: str) -> None:
        if self._is_on["ear"]:
            self.send(f"(hear referee {time} {word})")

    def overhear(self, speaker: str, text: str) -> None:
        if self._is_on["ear"]:
            self.send(f'(hear {self._world.time} {speaker} "{text}")')

    def _say(self, text: str) -> str:
        say(self._game, None, text[: self._game.settings["say_coach_msg_size"]])
        return "(ok say)"

    def _answer(self, command: list[Expression]) -> str:
        match command:
            case ["move", list(thing), *values] if len(values) >= 2 and all(map(is_number, values)):
                return self._move(thing, values)
            case ["move", *_]:
                return "(error illegal_object_form)"
            case ["change_mode", str(word)]:
                if word not in CALLS or not is_play_mode(CALLS[word][0]):
                    return "(error illegal_mode)"
                set_mode(self._world, *CALLS[word])
                return "(ok change_mode)"
            case ["recover", *_]:
                self._game.recover_players()
                return "(ok recover)\n"
            case ["start", *_]:
                self._kick_off()
                return "(ok start)"
            case ["change_player_type", str(team), shirt, type_id]:
                return self._substitute(team, whole(shirt), whole(type_id))
            case ["reseed", seed]:
                self._reseed(whole(seed))
                return "(ok reseed)"
        return super()._answer(command)

    def _move(self, thing: list[Expression], values: list[Expression]) -> str:
        pos, vel = point(*values[:2]), point(*values[3:5]) if len(values) >= 5 else None
        match thing:
            case ["ball"] | ["player", _, _] if len(values) == 4:
                return BAD_FORM
            case ["ball"]:
                place_ball(self._world, pos, vel or 0j)
            case ["player", str(team), shirt] if 1 <= whole(shirt) <= TEAM_SIZE:
                if member := self._game.member(self._game.side_of(team), whole(shirt)):
                    player = member.player
                    body = clamp(number(values[2]), -180.0, 180.0) if len(values) > 2 else player.body
                    place_player(self._world, player, pos, body, player.vel if vel is None else vel)
            case _:
                return "(error illegal_object_form)"
        return "(ok move)"

    def _substitute(self, team: str, shirt: int, type_id: int) -> str:
        if (side := self._game.side_of(team)) is None:
            return "(warning no_team_found)"
        if not 0 <= type_id < len(self._game.player_types):
            return "(error out_of_range_player_type)"
        if (member := self._game.member(side, shirt)) is None:
            return "(warning no_such_player)"
        self._game.substitute(member, type_id)
        return f"(ok change_player_type {team} {shirt} {type_id})"
