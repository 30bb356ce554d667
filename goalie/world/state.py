"""Everything that one game remembers."""

from dataclasses import dataclass, field

from goalie.physics.body import Fitness, fresh
from goalie.physics.dice import Dice
from goalie.physics.modes import Mode
from goalie.physics.params import PlayerType, ServerParams, default_type
from goalie.physics.pitch import LEFT, NEITHER, bench_place
from goalie.physics.vision import Width

NOBODY = -1  # in place of a player's index
CALL_MEMORY = 16


@dataclass(slots=True)
class Mover:
    """What the ball and a player have in common."""

    pos: complex = 0j
    vel: complex = 0j
    accel: complex = 0j
    # While collisions are resolved: the places it is being pushed to, summed and counted.
    pushed_to: complex = 0j
    pushes: int = 0
    bounces: bool = False


@dataclass(slots=True)
class CommandCounts:
    """The commands that took effect, as `sense_body` reports them."""

    kick: int = 0
    dash: int = 0
    turn: int = 0
    turn_neck: int = 0
    catch: int = 0
    move: int = 0
    tackle: int = 0


@dataclass(slots=True)
class LegOrder:
    busy: bool = False
    dashes: bool = False
    power: float = 0.0
    direction: float = 0.0


@dataclass(slots=True)
class Eyes:
    width: int = Width.NORMAL
    synchronous: bool = False
    gaussian: bool = False
    focus_distance: float = 0.0
    focus_direction: float = 0.0


@dataclass(slots=True, kw_only=True)
class Player(Mover):
    index: int
    side: int
    number: int
    is_goalie: bool
    kind: PlayerType
    present: bool = True

    body: float = 0.0
    neck: float = 0.0
    next_body: float = 0.0  # turns take effect at the step
    next_neck: float = 0.0
    eyes: Eyes = field(default_factory=Eyes)

    stamina: float = 0.0
    effort: float = 0.0
    recovery: float = 0.0
    capacity: float = 0.0

    has_acted: bool = False
    has_turned_neck: bool = False
    left_leg: LegOrder = field(default_factory=LegOrder)
    right_leg: LegOrder = field(default_factory=LegOrder)
    counts: CommandCounts = field(default_factory=CommandCounts)

    is_offside: bool = False  # as of the last touch of the ball
    offside_at: complex = 0j

    kick_mark: int = 0  # cycles for which others still see that it kicked
    tackle_freeze: int = 0
    catch_ban: int = 0
    moves_since_catch: int = 0
    hit_ball: bool = False
    hit_player: bool = False
    hit_post: bool = False


@dataclass(slots=True)
class CallRecord:
    time: int = 0
    mode: int = Mode.BEFORE_KICK_OFF
    side: int = NEITHER


@dataclass(slots=True)
class Referee:
    """What the referee has to keep in mind. Players are named by their index."""

    on_duty: bool = True
    mode_age: int = 0
    restart_side: int = LEFT
    previous_ball: complex = 0j
    stuck_at: complex = 0j
    stuck_for: int = 0

    last_toucher: int = NOBODY
    touch_time: int = 0
    touch_strength: float = 0.0
    touched_by_left: bool = False  # in this cycle
    touched_by_right: bool = False
    passer: int = NOBODY
    earlier_passer: int = NOBODY
    pass_time: int = 0

    restart_taker: int = NOBODY
    taker_dashes: int = 0
    indirect: bool = False
    indirect_kicker: int = NOBODY

    # The latest calls, in a ring. A listener remembers the count that it has heard.
    call_count: int = 0
    calls: list[CallRecord] = field(default_factory=lambda: [CallRecord() for _ in range(CALL_MEMORY)])


@dataclass(slots=True)
class World:
    params: ServerParams
    dice: Dice
    ball_dice: Dice  # apart, so that a shot flies the same way whatever the goalie does
    ball: Mover = field(default_factory=Mover)
    players: list[Player] = field(default_factory=list)
    referee: Referee = field(default_factory=Referee)
    time: int = 0
    mode: int = Mode.BEFORE_KICK_OFF
    mode_side: int = NEITHER
    holder: int = NOBODY
    left_goals: int = 0
    right_goals: int = 0


def add_player(world: World, side: int, *, is_goalie: bool = False) -> Player:
    """Bring on a player of type 0, with its team's next shirt number."""
    number = 1 + sum(player.side == side for player in world.players)
    player = Player(
        index=len(world.players), side=side, number=number, is_goalie=is_goalie, kind=default_type(world.params)
    )
    player.pos = bench_place(player.side, player.number)
    recover(world, player)
    world.players.append(player)
    return player


def bench(player: Player) -> None:
    """Take it off the pitch, with its head straight and nothing left of what it has just done."""
    put(player, bench_place(player.side, player.number), 0.0j)
    player.neck = player.next_neck = 0.0
    player.eyes.focus_distance = player.eyes.focus_direction = 0.0
    player.kick_mark = player.tackle_freeze = player.catch_ban = 0
    player.has_acted = False
    player.hit_ball = player.hit_player = player.hit_post = False


def set_fitness(player: Player, fitness: Fitness) -> None:
    player.stamina, player.effort, player.recovery, player.capacity = fitness


def recover(world: World, player: Player) -> None:
    set_fitness(player, fresh(world.params, player.kind))


def put(mover: Mover, pos: complex, vel: complex) -> None:
    mover.pos = pos
    mover.vel = vel
    mover.accel = 0.0j
