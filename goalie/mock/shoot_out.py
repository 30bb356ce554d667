"""The penalty shoot-out's referee."""

from goalie.mock.game import Game
from goalie.physics.geometry import shorten
from goalie.physics.modes import Mode, is_shoot_out
from goalie.physics.pitch import CLEAR_DISTANCE, HALF_LENGTH, HALF_WIDTH, LEFT, NEITHER, RIGHT, in_penalty_area
from goalie.world.calls import announce, call, set_mode
from goalie.world.referee import crossed_goal_line
from goalie.world.state import NOBODY, Player

_WAITS = {
    Mode.PENALTY_SETUP: "pen_setup_wait",
    Mode.PENALTY_READY: "pen_ready_wait",
    Mode.PENALTY_TAKEN: "pen_taken_wait",
    Mode.PENALTY_MISS: "pen_before_setup_wait",
    Mode.PENALTY_SCORE: "pen_before_setup_wait",
}
TAKER_DISTANCE = 2.0
IDLE_GOALIE_Y = 25.0


class ShootOut:
    """Both teams shoot at one goal, in turn."""

    def __init__(self, game: Game) -> None:
        self._game, self._world, self._settings = game, game.world, game.settings
        self._goal, self._takers = game.dice.choice((LEFT, RIGHT)), game.dice.choice((LEFT, RIGHT))
        self._results: dict[int, list[bool]] = {LEFT: [], RIGHT: []}
        self._have_kicked: dict[int, set[int]] = {LEFT: set(), RIGHT: set()}
        self._taker: Player | None = None
        self._is_decided = False
        announce(self._world, Mode.PENALTY_ONFIELD, self._goal)
        self._set_up()

    def after_step(self) -> None:
        world = self._world
        if not is_shoot_out(world.mode):
            return
        if self._is_decided:
            set_mode(world, Mode.TIME_OVER, NEITHER)
        elif world.mode in (Mode.PENALTY_MISS, Mode.PENALTY_SCORE):
            if self._is_time_up():
                self._set_up()
        elif world.mode == Mode.PENALTY_SETUP:
            self._watch_setup()
        else:
            self._watch_kick()
        world.referee.previous_ball = world.ball.pos

    def _is_time_up(self) -> bool:
        return self._world.referee.mode_age > int(self._settings[_WAITS[Mode(self._world.mode)]])

    def _set_up(self) -> None:
        self._takers, self._taker = -self._takers, None
        spot = complex(-self._goal * (HALF_LENGTH - self._settings["pen_dist_x"]))
        call(self._world, Mode.PENALTY_SETUP, self._takers, spot)

    def _watch_setup(self) -> None:
        world = self._world
        if world.ball.vel and world.referee.last_toucher != NOBODY:
            self._foul(world.players[world.referee.last_toucher].side)
        elif self._is_time_up():
            self._taker = self._choose_taker()
            set_mode(world, Mode.PENALTY_READY, self._takers)
            self._place_players()

    def _watch_kick(self) -> None:
        world, ball = self._world, self._world.ball.pos
        if world.mode == Mode.PENALTY_READY and world.ball.vel:
            set_mode(world, Mode.PENALTY_TAKEN, self._takers)
        self._place_players()
        if world.holder != NOBODY:
            holders = world.players[world.holder].side
            if holders == self._takers or not in_penalty_area(world.params, ball, self._goal):
                self._foul(holders)
            else:
                self._finish(has_scored=False)
        elif max(abs(ball.real) - HALF_LENGTH, abs(ball.imag) - HALF_WIDTH) > world.params.ball_size:
            self._finish(has_scored=crossed_goal_line(world) and ball.real * self._goal < 0)
        elif self._is_time_up():
            self._finish(has_scored=False)

    def _choose_taker(self) -> Player | None:
        """The nearest to the ball of those who have not had a turn. A goalie goes last."""
        team = [member.player for member in self._game.team(self._takers) if member.player.present]
        used = self._have_kicked[self._takers]
        if all(player.number in used for player in team):
            used.clear()
        fresh = [player for player in team if player.number not in used]
        taker = min(fresh, key=lambda p: (p.is_goalie, abs(p.pos - self._world.ball.pos)), default=None)
        if taker:
            used.add(taker.number)
        return taker

    def _place_players(self) -> None:
        """Everyone but the taker and the goalies waits in the centre circle."""
        world = self._world
        is_waiting = world.mode == Mode.PENALTY_READY
        furthest_out = self._settings["pen_max_goalie_dist_x"] - HALF_LENGTH
        for player in (player for player in world.players if player.present):
            if player is self._taker:
                if is_waiting:
                    player.pos = world.ball.pos + shorten(player.pos - world.ball.pos, TAKER_DISTANCE)
            elif not player.is_goalie:
                player.pos = shorten(player.pos, CLEAR_DISTANCE - player.kind.player_size)
            elif player.side == self._takers:
                y = IDLE_GOALIE_Y if player.pos.imag > 0 else -IDLE_GOALIE_Y
                post = complex(-self._goal * (HALF_LENGTH + TAKER_DISTANCE), y)
                player.pos = post + shorten(player.pos - post, TAKER_DISTANCE)
            elif is_waiting and player.pos.real * self._goal > furthest_out:
                player.pos = complex((furthest_out - 1.5) * self._goal)

    def _foul(self, side: int) -> None:
        announce(self._world, Mode.PENALTY_FOUL, side)
        self._finish(has_scored=side != self._takers)

    def _finish(self, *, has_scored: bool) -> None:
        world, regular = self._world, self._settings["pen_nr_kicks"]
        call(world, Mode.PENALTY_SCORE if has_scored else Mode.PENALTY_MISS, self._takers, world.ball.pos)
        self._results[self._takers].append(has_scored)
        rounds = max(regular, *map(len, self._results.values()))
        for side in (LEFT, RIGHT):
            others = self._results[-side]
            if sum(self._results[side]) > sum(others) + rounds - len(others):
                announce(world, Mode.PENALTY_WINNER, side)
                self._is_decided = True
                return
        if min(map(len, self._results.values())) >= regular + self._settings["pen_max_extra_kicks"]:
            announce(world, Mode.PENALTY_DRAW, NEITHER)
            self._is_decided = True
