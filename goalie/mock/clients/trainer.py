"""The trainer's connection."""

from collections.abc import Callable

from goalie.mock.clients.client import BAD_FORM
from goalie.mock.clients.observer import ObserverClient
from goalie.mock.game import TEAM_SIZE, Game
from goalie.mock.sensors.hearing import say
from goalie.physics.geometry import clamp
from goalie.physics.modes import CALLS, is_play_mode
from goalie.protocol.sexpr import Expression, is_number, number, point, whole
from goalie.world.commands import place_ball, place_player
from goalie.world.referee_calls import set_mode


class TrainerClient(ObserverClient):
    def __init__(self, game: Game, version: int, kick_off: Callable[[], None], reseed: Callable[[int], None]):
        super().__init__(game, version)
        self._kick_off = kick_off
        self._reseed = reseed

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
        pos = point(*values[:2])
        vel = point(*values[3:5]) if len(values) >= 5 else None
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
