"""An online coach's connection. It may watch and substitute; its advice to players is not modelled."""

from goalie.mock.clients.observer import ObserverClient
from goalie.mock.game import Game
from goalie.physics.modes import Mode
from goalie.protocol.sexpr import Expression, whole


class CoachClient(ObserverClient):
    def __init__(self, game: Game, version: int, side: int) -> None:
        super().__init__(game, version)
        self._side = side
        self._substitutions = 0

    def hear_referee(self, time: int, word: str) -> None:
        self.send(f"(hear {time} referee {word})")

    def overhear(self, speaker: str, text: str) -> None:
        self.send(f'(hear {self._world.time} {speaker} "{text}")')

    def _say(self, text: str) -> str:
        return "(ok say)"

    def _answer(self, command: list[Expression]) -> str:
        match command:
            case ["change_player_type", shirt, type_id]:
                return self._substitute(whole(shirt), whole(type_id))
            case ["team_graphic", [x, y, *_]]:
                return f"(ok team_graphic {whole(x)} {whole(y)})"
            case ["bye", *_]:
                self.leave()
                return ""
        return super()._answer(command)

    def _substitute(self, shirt: int, type_id: int) -> str:
        game = self._game
        rules = game.options.player
        member = game.member(self._side, shirt)
        wearers = [m for m in game.team(self._side) if m.was_substituted and m.type_id == type_id and m is not member]
        if self._world.mode == Mode.PLAY_ON:
            return "(warning cannot_sub_while_playon)"
        if game.are_halves_over():
            return "(warning cannot_sub_while_penalty_shootouts)"
        if self._substitutions >= rules["subs_max"]:
            return "(warning no_subs_left)"
        if not 0 <= type_id < len(game.player_types):
            return "(error out_of_range_player_type)"
        if len(wearers) >= rules["pt_max"] and not (type_id == 0 and rules["allow_mult_default_type"]):
            return "(warning no_left_of_that_type)"
        if member is None:
            return "(warning no_such_player)"
        self._substitutions += self._world.time > 0
        game.substitute(member, type_id)
        return f"(ok change_player_type {shirt} {type_id})"
