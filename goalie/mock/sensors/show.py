"""The `show` line that viewers draw, live or from a game log."""

from goalie.mock.game import TEAM_SIZE, Game, Member
from goalie.physics.pitch import LEFT, RIGHT, SIDE_LETTERS, bench_place
from goalie.physics.vision import view_angle
from goalie.protocol import player_state_bits as state_bits
from goalie.world.state import Player


class ShowWriter:
    def __init__(self, game: Game) -> None:
        self.has_audience = False  # once there has been a monitor or a game log
        self._game = game
        self._states: dict[int, int] = {}
        self._touches: dict[int, tuple[int, int]] = {}

    def admit_audience(self) -> None:
        if not self.has_audience:
            self.has_audience = True
            self.note_player_states()  # or all earlier touches would seem to belong to the next step

    def note_player_states(self) -> None:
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
            state_bits.PRESENT
            | state_bits.GOALIE * player.is_goalie
            | state_bits.KICK * (player.kick_mark > 0)
            | state_bits.KICK_FAULT * (player.kick_mark > 0 and player.counts.kick == kicks)
            | state_bits.CATCH * (player.counts.catch > catches)
            | state_bits.TACKLE * (player.tackle_freeze > 0)
            | state_bits.HIT_BALL * player.hit_ball
            | state_bits.HIT_PLAYER * player.hit_player
            | state_bits.HIT_POST * player.hit_post
        )

    def _player(self, member: Member, has_focus: bool) -> str:
        player = member.player
        done = player.counts
        others = member.counts
        eyes = player.eyes
        state = self._states.get(player.index, state_bits.PRESENT)
        arm = f" {_pair(member.arm_target)}" if self._game.is_pointing(member) else ""
        width = view_angle(self._game.world.params, eyes.width, eyes.synchronous)
        focus = f" (fp {eyes.focus_distance:.4g} {eyes.focus_direction:.4g})" if has_focus else ""
        counts = [done.kick, done.dash, done.turn, done.catch, done.move, done.turn_neck, others["change_view"]]
        counts += [others["say"], done.tackle, others["pointto"], others["attentionto"]]
        counts += [others["change_focus"]] * has_focus
        return (
            f"{member.type_id} {state:#x} {_pair(player.pos)} {_pair(player.vel)}"
            f" {round(player.body, 3):g} {round(player.neck, 3):g}{arm}"
            f" (v {'h' if member.high_quality else 'l'} {width:g}){focus}"
            f" (s {player.stamina:g} {player.effort:g} {player.recovery:g} {player.capacity:g})"
            f" (c {' '.join(map(str, counts))})"
        )


def _pair(point: complex) -> str:
    return f"{round(point.real, 4):g} {round(point.imag, 4):g}"
