"""What the goalie takes to be true, and how each cycle changes it.

A cycle is `perceive`, which predicts and then corrects by whatever arrived, and then `commit` with the chosen act.
"""

import math
from dataclasses import dataclass, field

from goalie.keeper.belief.ball import LOST_AFTER, UNKNOWN, BallTrack, is_lost, observe, roll
from goalie.keeper.belief.others import Others, forget_in_view, is_back_pass, remember
from goalie.keeper.belief.pose import Fix
from goalie.keeper.belief.ranging import gauge
from goalie.keeper.belief.view import View
from goalie.physics.acts import Act, Verb
from goalie.physics.body import Leg, neck_after, stride, turn_angle
from goalie.physics.geometry import bearing, clamp, polar, quantize, rotate, wrap
from goalie.physics.motion import accelerate
from goalie.physics.params import PlayerType, ServerParams, default_type
from goalie.physics.percepts import NO_FOCUS, Feeling, Sight
from goalie.physics.vision import DISTANCE_STEP, MAX_FOCUS_DISTANCE

STEP_VARIANCE = 1e-3
NECK_SLACK = 2.0  # a steady head sees the same flags again, which costs nobody any work
FOCUS_SLACK = 0.1  # likewise, as a share of the distance
SEARCH_NECKS = (0.0, -58.0, 58.0)


@dataclass(slots=True)
class Belief:
    params: ServerParams = field(default_factory=ServerParams)
    kind: PlayerType = field(default_factory=lambda: default_type(ServerParams()))
    has_two_legs: bool = True  # a server before version 19 refuses that form of dash

    pos: complex = 0j
    vel: complex = 0j
    variance: float = UNKNOWN
    body: float = 0.0
    neck: float = 0.0
    stamina: float = 8000.0
    effort: float = 1.0
    tackle_freeze: int = 0
    catch_ban: int = 0
    focus: float = NO_FOCUS  # the focus point's distance
    is_back_pass: bool = False  # or it might be
    is_shoot_out: bool = False  # then nothing is a back pass, and any kick, tackle or punch of ours is a save
    ball: BallTrack = field(default_factory=BallTrack)
    others: Others = field(default_factory=Others)

    # What the commands of this cycle should bring about.
    step: complex = 0j
    body_turn: float = 0.0
    neck_turn: float = 0.0
    focus_shift: float = 0.0
    glance: float = 0.0  # how far beside the ball to look, in this cycle only
    last_glance: float = 0.0


def is_located(belief: Belief) -> bool:
    return belief.variance < UNKNOWN


def is_oriented(belief: Belief) -> bool:
    """It knows where it is, and where the ball is."""
    return is_located(belief) and not is_lost(belief.ball)


def from_body(belief: Belief, place: complex) -> complex:
    """A place on the pitch, with the goalie at the origin and its body along +x."""
    return rotate(place - belief.pos, -belief.body)


def ball_after(belief: Belief, step: complex) -> complex:
    """The way to the ball in the next cycle, if the goalie takes this step."""
    return belief.ball.pos + belief.ball.vel - belief.pos - step


def perceive(belief: Belief, has_felt: bool, feeling: Feeling, view: View, ball: Sight) -> None:
    """Go on to the next cycle. Its `sense_body` and its `see` may each be missing."""
    predict(belief)
    if view.has_arrived:
        correct_face(belief, view.fix)
    if has_felt:
        correct_by_feeling(belief, feeling)
    if view.has_arrived:
        correct_by_view(belief, view, ball)


def predict(belief: Belief) -> None:
    belief.pos += belief.step
    belief.vel = belief.step * belief.kind.player_decay
    belief.variance += STEP_VARIANCE
    belief.body = wrap(belief.body + belief.body_turn)
    belief.neck += belief.neck_turn
    belief.focus += belief.focus_shift
    belief.tackle_freeze -= belief.tackle_freeze > 0
    belief.catch_ban -= belief.catch_ban > 0
    roll(belief.ball, belief.params)


def forget_commands(belief: Belief) -> None:
    """No command took effect, so the goalie drifts."""
    belief.step = belief.vel
    belief.body_turn = belief.neck_turn = belief.focus_shift = 0.0
    if belief.catch_ban == belief.params.catch_ban_cycle:
        belief.catch_ban = 0


def correct_face(belief: Belief, fix: Fix) -> None:
    """This comes first, because everything that is sensed is measured from the face."""
    if fix.has_face:
        belief.body = wrap(fix.face - belief.neck)


def correct_by_feeling(belief: Belief, feeling: Feeling) -> None:
    face = belief.body + belief.neck
    if abs(feeling.neck - belief.neck) > 1.001:  # else our own figure is the more exact
        belief.body = wrap(face - feeling.neck)
        belief.neck = feeling.neck
    belief.stamina = feeling.stamina
    belief.effort = feeling.effort
    belief.tackle_freeze = feeling.tackle_freeze
    belief.focus = feeling.focus
    heading = feeling.heading + (math.copysign(0.5, feeling.heading) if feeling.heading else 0.0)
    belief.vel = polar(feeling.speed, face + heading)
    if feeling.collided:
        belief.variance += 0.05
    else:
        belief.pos += belief.vel * (1.0 / belief.kind.player_decay) - belief.step


def correct_by_view(belief: Belief, view: View, ball: Sight) -> None:
    face = belief.body + belief.neck
    _correct_place(belief, view.fix)
    if ball.is_seen:
        observe(belief.ball, belief.params, ball, belief.focus, belief.pos, belief.vel, face)
    else:
        belief.ball.misses += 1
    forget_in_view(belief.others, belief.pos, polar(1.0, face))
    for number in range(view.player_count):
        seen = view.players[number]
        sight = Sight(True, seen.distance, seen.direction, False, 0.0, 0.0)
        distance = gauge(belief.params, sight, belief.focus).distance
        remember(belief.others, belief.pos + polar(distance, face + seen.direction), seen.is_mate, seen.mark, 0)
    belief.is_back_pass = is_back_pass(belief.others, belief.params, belief.ball, belief.pos, belief.is_back_pass)


def _correct_place(belief: Belief, fix: Fix) -> None:
    if fix.variance == math.inf:
        return
    error = fix.pos - belief.pos
    variance = belief.variance + fix.variance
    if abs(error) > 0.2 + 4.0 * math.sqrt(variance) or not is_located(belief):  # it has been moved
        belief.pos = fix.pos
        belief.variance = fix.variance
    else:
        shift = error * (belief.variance / variance)
        belief.pos += shift
        belief.ball.pos += shift  # the ball was placed from the same mistaken spot
        belief.variance *= fix.variance / variance


def motion_of(belief: Belief, act: Act) -> tuple[complex, float]:
    """The step and the turn that this act would bring about, without noise."""
    params = belief.params
    kind = belief.kind
    if act.verb == Verb.TURN:
        return belief.vel, turn_angle(params, kind, act.direction, abs(belief.vel))
    if act.verb in (Verb.DASH, Verb.TWO_LEG_DASH):
        left, right = Leg(act.power, act.direction), Leg(act.right_power, act.right_direction)
        accel, turn, _ = stride(params, kind, belief.stamina, belief.effort, left, right)
        return accelerate(belief.vel, rotate(accel, belief.body), params.player_accel_max, kind.player_speed_max), turn
    return belief.vel, 0.0


def commit(belief: Belief, act: Act) -> float:
    """Note what the act will do. Returns the neck turn that keeps the ball in view, or looks for it."""
    params = belief.params
    ball = belief.ball
    belief.step, belief.body_turn = motion_of(belief, act)
    if act.verb == Verb.CATCH:
        belief.catch_ban = params.catch_ban_cycle
    elif act.verb == Verb.TACKLE:
        belief.tackle_freeze = params.tackle_cycles
    belief.is_back_pass |= act.verb in (Verb.KICK, Verb.TACKLE)  # its own touch can count as one

    if is_lost(ball):
        neck = SEARCH_NECKS[(ball.misses - LOST_AFTER) % len(SEARCH_NECKS)]
    else:
        neck = wrap(bearing(ball_after(belief, belief.step)) - belief.body - belief.body_turn) + belief.glance
    belief.glance = 0.0
    moment = clamp(neck, params.minneckang, params.maxneckang) - belief.neck
    if abs(moment) < NECK_SLACK:
        moment = 0.0
    belief.neck_turn = neck_after(params, belief.neck, moment) - belief.neck
    return moment


def refocus(belief: Belief) -> float:
    """After `commit`: how far to move the focus point, to keep it on the ball."""
    # Server 18, the only one with a focus point but no two-leg dash, blurs by another formula.
    distance = abs(ball_after(belief, belief.step)) if belief.has_two_legs else 0.0
    distance = min(distance, MAX_FOCUS_DISTANCE)
    is_off = belief.focus != NO_FOCUS and abs(distance - belief.focus) > FOCUS_SLACK * distance
    belief.focus_shift = quantize(distance - belief.focus, DISTANCE_STEP) if is_off else 0.0
    return belief.focus_shift
