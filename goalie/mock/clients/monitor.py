"""The `show` line that viewers draw, live or from a log, and a monitor's connection."""

from collections.abc import Callable

from goalie.mock.clients.client import Client
from goalie.mock.game import TEAM_SIZE, Game, Member
from goalie.physics.pitch import LEFT, RIGHT, SIDE_LETTERS, bench_place
from goalie.physics.vision import view_angle
from goalie.world.state import Player

MONITOR_VERSIONS = (4, 5)

PRESENT = 0x1
KICK = 0x2
KICK_FAULT = 0x4
GOALIE = 0x8
CATCH = 0x10
HIT_BALL = 0x400
HIT_PLAYER = 0x800
TACKLE = 0x1000
HIT_POST = 0x10000


class Show:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._states: dict[int, int] = {}
        self._touches: dict[int, tuple[int, int]] = {}

    def take_stock(self) -> None:
        """Note what each player did in the step just made, before `sense_body` clears it."""
        for player in self._game.world.players:
            self._states[player.index] = self._state(player) if player.present else 0
            self._touches[player.index] = player.counts.kick, player.counts.catch

    def teams(self) -> str:
        game = self._game
        names = (game.team_names.get(side, "null") for side in (LEFT, RIGHT))
        scores = [game.goals(LEFT), game.goals(RIGHT)]
        if any(game.penalties.values()):
            scores += [game.penalties[side].count(has_scored) for side in (LEFT, RIGHT) for has_scored in (True, False)]
        return " ".join([*names, *map(str, scores)])

    def for_monitor(self, version: int) -> str:
        world = self._game.world
        mode = world.mode + (world.mode_side == RIGHT)
        return f"(show {world.time} (pm {mode}) (tm {self.teams()}) {self.objects(has_focus=version >= 5)})"

    def objects(self, *, has_focus: bool) -> str:
        ball = self._game.world.ball
        parts = [f"((b) {_pair(ball.pos)} {_pair(ball.vel)})"]
        for side, letter in SIDE_LETTERS.items():
            team = self._game.team(side)
            parts += [f"(({letter} {member.player.number}) {self._player(member, has_focus)})" for member in team]
            for number in range(len(team) + 1, TEAM_SIZE + 1):
                place = f"{_pair(bench_place(side, number))} 0 0 0 0"
                rest = f"(v h 90){' (fp 0 0)' * has_focus} (s 8000 1 1 130600) (c{' 0' * (11 + has_focus)})"
                parts.append(f"(({letter} {number}) 0 0 {place} {rest})")
        return " ".join(parts)

    def _state(self, player: Player) -> int:
        kicks, catches = self._touches.get(player.index, (0, 0))
        return (
            PRESENT
            | GOALIE * player.is_goalie
            | KICK * (player.kick_mark > 0)
            | KICK_FAULT * (player.kick_mark > 0 and player.counts.kick == kicks)
            | CATCH * (player.counts.catch > catches)
            | TACKLE * (player.tackle_freeze > 0)
            | HIT_BALL * player.hit_ball
            | HIT_PLAYER * player.hit_player
            | HIT_POST * player.hit_post
        )

    def _player(self, member: Member, has_focus: bool) -> str:
        player = member.player
        done = player.counts
        others = member.counts
        eyes = player.eyes
        arm = f" {_pair(member.arm_target)}" if self._game.is_pointing(member) else ""
        width = view_angle(self._game.world.params, eyes.width, eyes.synchronous)
        focus = f" (fp {eyes.focus_distance:.4g} {eyes.focus_direction:.4g})" if has_focus else ""
        counts = [done.kick, done.dash, done.turn, done.catch, done.move, done.turn_neck, others["change_view"]]
        counts += [others["say"], done.tackle, others["pointto"], others["attentionto"]]
        counts += [others["change_focus"]] * has_focus
        return (
            f"{member.type_id} {self._states.get(player.index, PRESENT):#x} {_pair(player.pos)} {_pair(player.vel)}"
            f" {round(player.body, 3):g} {round(player.neck, 3):g}{arm}"
            f" (v {'h' if member.high_quality else 'l'} {width:g}){focus}"
            f" (s {player.stamina:g} {player.effort:g} {player.recovery:g} {player.capacity:g})"
            f" (c {' '.join(map(str, counts))})"
        )


def _pair(point: complex) -> str:
    return f"{round(point.real, 4):g} {round(point.imag, 4):g}"


class MonitorClient(Client):
    def __init__(self, version: int, show: Show, kick_off: Callable[[], None]) -> None:
        super().__init__(version)
        self._show = show
        self._kick_off = kick_off

    def obey(self, text: str) -> None:
        if text == "(dispstart)":
            self._kick_off()
        elif text == "(dispbye)":
            self.leave()

    def report(self) -> None:
        self.send(self._show.for_monitor(self.version))

    def hear_referee(self, time: int, word: str) -> None:
        """Each `show` has the play mode in it."""

    def thinks(self) -> bool:
        return False
