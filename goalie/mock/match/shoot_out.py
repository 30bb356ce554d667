"""The penalty shoot-out's referee."""

from goalie.mock.game import Game
from goalie.mock.match.shoot_out_places import ShootOutPlaces
from goalie.physics.modes import Mode, is_shoot_out
from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH, LEFT, NEITHER, RIGHT, in_penalty_area
from goalie.world.commands import Contact, place_ball
from goalie.world.referee import crossed_goal_line
from goalie.world.referee_calls import announce, call, set_mode
from goalie.world.state import Player

_WAITS = {
    Mode.PENALTY_SETUP: "pen_setup_wait",
    Mode.PENALTY_READY: "pen_ready_wait",
    Mode.PENALTY_TAKEN: "pen_taken_wait",
    Mode.PENALTY_MISS: "pen_before_setup_wait",
    Mode.PENALTY_SCORE: "pen_before_setup_wait",
}
_UNDER_WAY = Mode.PENALTY_READY, Mode.PENALTY_TAKEN
_SETTLED = Mode.PENALTY_MISS, Mode.PENALTY_SCORE


class ShootOut:
    """Both teams shoot at one goal, in turn."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._world = game.world
        self._settings = game.settings
        self._goal = game.dice.choice((LEFT, RIGHT))
        self._takers = game.dice.choice((LEFT, RIGHT))
        self._places = ShootOutPlaces(game, self._goal)
        self._kicker: Player | None = None  # the last to play this penalty's ball
        self._is_decided = False
        game.judge_contact = self._judge_contact
        announce(self._world, Mode.PENALTY_ONFIELD, self._goal)
        self._places.fetch_far_goalie()
        self._set_up()
        self._world.referee.mode_age += 1  # rcssserver counts the cycle in which the shoot-out begins

    def after_step(self) -> None:
        world = self._world
        if not is_shoot_out(world.mode):
            return
        is_time_up = world.referee.mode_age > self._settings[_WAITS[Mode(world.mode)]]
        if world.mode in _UNDER_WAY or (world.mode == Mode.PENALTY_SETUP and is_time_up):
            self._places.enforce(self._takers, self._kicker)
        if self._is_decided:
            set_mode(world, Mode.TIME_OVER, NEITHER)
        elif is_time_up:
            self._move_on()
        else:
            self._watch_ball()
        world.referee.previous_ball = world.ball.pos

    def _move_on(self) -> None:
        if self._world.mode in _SETTLED:
            self._set_up()
        elif self._world.mode == Mode.PENALTY_SETUP:
            set_mode(self._world, Mode.PENALTY_READY, self._takers)
        else:
            self._finish(has_scored=False)

    def _set_up(self) -> None:
        self._takers = -self._takers
        self._kicker = None
        spot = complex(-self._goal * (HALF_LENGTH - self._settings["pen_dist_x"]))
        call(self._world, Mode.PENALTY_SETUP, self._takers, spot)

    def _watch_ball(self) -> None:
        world = self._world
        ball = world.ball.pos
        is_out = max(abs(ball.real) - HALF_LENGTH, abs(ball.imag) - HALF_WIDTH) > world.params.ball_size
        if is_out and world.mode == Mode.PENALTY_TAKEN:
            self._finish(has_scored=crossed_goal_line(world) and ball.real * self._goal < 0)
        if is_out or world.mode in _SETTLED:
            self._stop_ball()

    def _judge_contact(self, player: Player, contact: Contact) -> None:
        world = self._world
        if contact == Contact.NONE or not is_shoot_out(world.mode):
            return
        if world.mode in _SETTLED and contact == Contact.TACKLE:
            return  # which moves even a dead ball, for one step
        if contact == Contact.HANDS:
            self._judge_hands(player)
        else:
            self._judge_kick(player)
        if world.mode != Mode.PENALTY_TAKEN:
            self._stop_ball()

    def _judge_hands(self, goalie: Player) -> None:
        """A ball that is only punched counts as caught."""
        world = self._world
        is_defending = goalie.side != self._takers and in_penalty_area(world.params, world.ball.pos, self._goal)
        if world.mode == Mode.PENALTY_TAKEN and is_defending:
            self._finish(has_scored=False)
        elif world.mode in _UNDER_WAY:
            self._foul(goalie.side)

    def _judge_kick(self, player: Player) -> None:
        world = self._world
        if world.mode in _SETTLED:
            return
        if (offenders := self._offenders_in_kick(player)) != NEITHER:
            self._foul(offenders)
            return
        self._kicker = player
        if world.mode == Mode.PENALTY_READY:
            self._places.note_turn(self._takers, player)
            set_mode(world, Mode.PENALTY_TAKEN, self._takers)

    def _offenders_in_kick(self, player: Player) -> int:
        mode = self._world.mode
        is_attacker = player.side == self._takers
        if mode == Mode.PENALTY_SETUP:
            return player.side
        if mode == Mode.PENALTY_READY and is_attacker and self._places.has_had_turn(player):
            return self._takers
        if self._kicker and self._kicker.side == self._takers and self._kicker is not player:
            return self._takers  # whoever it is, so the goalie's kick is a save
        return NEITHER if is_attacker or player.is_goalie else player.side

    def _stop_ball(self) -> None:
        place_ball(self._world, self._world.ball.pos, 0j)

    def _foul(self, side: int) -> None:
        announce(self._world, Mode.PENALTY_FOUL, side)
        self._finish(has_scored=side != self._takers)

    def _finish(self, *, has_scored: bool) -> None:
        set_mode(self._world, Mode.PENALTY_SCORE if has_scored else Mode.PENALTY_MISS, self._takers)
        self._game.penalties[self._takers].append(has_scored)
        self._decide()

    def _decide(self) -> None:
        world = self._world
        penalties = self._game.penalties
        regular = self._settings["pen_nr_kicks"]
        taken = len(penalties[LEFT]) + len(penalties[RIGHT])
        if taken > 2 * (regular + self._settings["pen_max_extra_kicks"]):  # one kick late, and whatever its result
            announce(world, Mode.PENALTY_DRAW, NEITHER)
            self._is_decided = True
            return
        rounds = max(regular, *map(len, penalties.values()))
        for side in (LEFT, RIGHT):
            others = penalties[-side]
            if sum(penalties[side]) > sum(others) + rounds - len(others):
                announce(world, Mode.PENALTY_WINNER, side)
                self._is_decided = True
                if side == RIGHT and rounds == regular:  # in this one case rcssserver does not wait for the next step
                    set_mode(world, Mode.TIME_OVER, NEITHER)
