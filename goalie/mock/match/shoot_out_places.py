"""Where the players must stand in a shoot-out, and whose turn it is."""

from goalie.mock.game import TEAM_SIZE, Game
from goalie.physics.geometry import shorten
from goalie.physics.modes import Mode
from goalie.physics.motion import CLEARANCE
from goalie.physics.pitch import CLEAR_DISTANCE, HALF_LENGTH, LEFT, PENALTY_AREA_HALF_WIDTH, RIGHT
from goalie.world.state import Player

TAKER_DISTANCE = 2.0
IDLE_GOALIE_SPOT = complex(HALF_LENGTH + 2.0, 25.0)
IDLE_GOALIE_RADIUS = 2.0
FAR_GOALIE_SPOT = complex(HALF_LENGTH - 10.0, 10.0)
GOALIE_LEEWAY = 1.5


class ShootOutPlaces:
    """Everyone but the taker and the goalies waits in the centre circle."""

    def __init__(self, game: Game, goal: int) -> None:
        self._game = game
        self._world = game.world
        self._goal = goal
        self._furthest_out = HALF_LENGTH - game.settings["pen_max_goalie_dist_x"]  # the goalie's limit, from halfway
        self._had_turn: dict[int, set[int]] = {LEFT: set(), RIGHT: set()}

    def has_had_turn(self, player: Player) -> bool:
        return player.number in self._had_turn[player.side]

    def note_turn(self, takers: int, player: Player) -> None:
        """Second turns begin only after eleven first ones, however small the team is."""
        shirts = self._had_turn[takers]
        shirts.add(player.number)
        if len(shirts) == TEAM_SIZE:
            shirts.clear()

    def fetch_far_goalie(self) -> None:
        if goalie := _goalie_of(self._team(-self._goal)):
            goalie.pos = self._at_goal(FAR_GOALIE_SPOT)

    def enforce(self, takers: int, kicker: Player | None) -> None:
        """A team is put in place only if it breaks a rule. So one that stays in the circle is given no taker."""
        if not self._are_takers_in_place(self._team(takers)):
            self._place_takers(self._team(takers), kicker)
        if not self._are_defenders_in_place(self._team(-takers)):
            self._place_defenders(self._team(-takers))

    def _are_takers_in_place(self, team: list[Player]) -> bool:
        if (goalie := _goalie_of(team)) is None:
            return False
        outside = _outside_circle(team)
        is_setup = self._world.mode == Mode.PENALTY_SETUP
        if not outside:
            return not (is_setup and self._is_at_ball(goalie) and self.has_had_turn(goalie))
        is_goalie_aside = (
            abs(goalie.pos.real) >= HALF_LENGTH - GOALIE_LEEWAY
            and abs(goalie.pos.imag) >= PENALTY_AREA_HALF_WIDTH - GOALIE_LEEWAY
        )
        has_taker = not is_setup or (self._is_at_ball(outside[0]) and not self.has_had_turn(outside[0]))
        return is_goalie_aside and len(outside) == 1 and has_taker

    def _are_defenders_in_place(self, team: list[Player]) -> bool:
        """rcssserver does not mind at which of the two goals the goalie stands."""
        if (goalie := _goalie_of(team)) is None or _outside_circle(team):
            return False
        is_far_back = abs(goalie.pos.real) >= self._furthest_out
        is_between_posts = abs(goalie.pos.imag) <= self._world.params.goal_width / 2.0
        return is_far_back and is_between_posts

    def _place_takers(self, team: list[Player], kicker: Player | None) -> None:
        taker = kicker or self._next_taker(team)
        for player in team:
            if player is taker:
                if self._world.mode != Mode.PENALTY_TAKEN:
                    _keep_within(player, self._world.ball.pos, TAKER_DISTANCE)
            elif player.is_goalie:
                spot = self._at_goal(IDLE_GOALIE_SPOT)
                _keep_within(player, spot if player.pos.imag > 0 else spot.conjugate(), IDLE_GOALIE_RADIUS)
            else:
                _keep_within(player, 0j, _circle_radius(player))

    def _place_defenders(self, team: list[Player]) -> None:
        for player in team:
            if not player.is_goalie:
                _keep_within(player, 0j, _circle_radius(player))
            elif self._world.mode != Mode.PENALTY_TAKEN and -self._goal * player.pos.real < self._furthest_out:
                player.pos = self._at_goal(complex(self._furthest_out + GOALIE_LEEWAY))

    def _next_taker(self, team: list[Player]) -> Player | None:
        """The nearest to the ball of those who have not had a turn. A goalie goes last."""
        fresh = [player for player in team if not self.has_had_turn(player)]
        return min(fresh, key=lambda player: (player.is_goalie, abs(player.pos - self._world.ball.pos)), default=None)

    def _team(self, side: int) -> list[Player]:
        return [member.player for member in self._game.team(side) if member.player.present]

    def _is_at_ball(self, player: Player) -> bool:
        return abs(player.pos - self._world.ball.pos) <= TAKER_DISTANCE

    def _at_goal(self, spot: complex) -> complex:
        return complex(-self._goal * spot.real, spot.imag)


def _goalie_of(team: list[Player]) -> Player | None:
    return next((player for player in team if player.is_goalie), None)


def _outside_circle(team: list[Player]) -> list[Player]:
    """One who has been put on its edge is inside, however that was rounded."""
    return [player for player in team if not player.is_goalie and abs(player.pos) > _circle_radius(player) + CLEARANCE]


def _circle_radius(player: Player) -> float:
    return CLEAR_DISTANCE - player.kind.player_size


def _keep_within(player: Player, centre: complex, radius: float) -> None:
    player.pos = centre + shorten(player.pos - centre, radius)
