"""The text of a player's `see`, and of the exact view that trainers and coaches get."""

from functools import lru_cache

from goalie.mock.game import Game, Member
from goalie.physics.dice import happens, normal
from goalie.physics.geometry import bearing, wrap
from goalie.physics.percepts import MARK_LETTERS, Sight
from goalie.physics.pitch import LANDMARKS, LINE_NAMES
from goalie.physics.vision import SIGHT_RANGE, detail_chance, team_chance
from goalie.world.senses import Gaze, aim, changes, in_view, line_sight, locate, mark_of, sight_of
from goalie.world.state import Player

_LANDMARKS = [(f" (({name}) ", f" (({name[0].upper()}) ", pos) for name, pos in LANDMARKS.items()]


class Viewer:
    """Writes one player's `see` messages."""

    def __init__(self, game: Game, member: Member) -> None:
        self._game, self._world, self._member, self._player = game, game.world, member, member.player
        # Landmarks look the same for as long as a player keeps still, which a waiting one does.
        self._outlook: object = None
        self._gaze = Gaze()
        self._landmarks: list[str] = []
        self._flickering: list[tuple[int, float, str, str]] = []
        self._lines = ""

    def see(self) -> str:
        world, player = self._world, self._player
        eyes, gaze = player.eyes, self._gaze
        pose = player.pos, player.vel, player.body + player.neck
        outlook = (
            pose,
            eyes.width,
            eyes.synchronous,
            eyes.focus_distance,
            eyes.focus_direction,
            self._member.high_quality,
        )
        if outlook != self._outlook or eyes.gaussian:
            self._outlook = outlook
            aim(gaze, world, player)
            self._look_at_landmarks(gaze)
            self._look_at_lines(gaze)
        landmarks, draw = self._landmarks, self._game.dice.random
        for place, chance, detailed, plain in self._flickering:
            landmarks[place] = detailed if draw() < chance else plain
        others = [self._other(gaze, other) for other in self._game.members if other is not self._member]
        return f"(see {world.time}{''.join(landmarks)}{self._ball(gaze)}{''.join(others)}{self._lines})"

    def _look_at_landmarks(self, gaze: Gaze) -> None:
        world, player = self._world, self._player
        here, near = player.pos, world.params.visible_distance
        landmarks, flickering = self._landmarks, self._flickering
        landmarks.clear()
        flickering.clear()
        to_view, cone = gaze.ahead.conjugate(), gaze.cone
        for name, vague_name, pos in _LANDMARKS:
            true_distance = abs(offset := (pos - here) * to_view)
            if offset.real < cone * true_distance and true_distance > near:
                continue  # most are plainly out of sight
            is_in_view = in_view(gaze, pos - here, true_distance)
            if not is_in_view and true_distance > near:
                continue
            distance, direction = locate(world, player, gaze, pos, True)
            start = (name if is_in_view else vague_name) + _place(distance, direction, self._member.high_quality)
            chance = detail_chance(distance)
            if chance > 0.0 and is_in_view and self._member.high_quality:
                distance_change, direction_change = changes(player, pos, 0j, distance)
                detailed = f"{start} {distance_change:g} {direction_change:g})"
                if chance < 1.0:
                    flickering.append((len(landmarks), chance, detailed, start + ")"))
                landmarks.append(detailed)
            else:
                landmarks.append(start + ")")

    def _look_at_lines(self, gaze: Gaze) -> None:
        self._lines = ""
        for line, name in enumerate(LINE_NAMES):
            sight = line_sight(self._world, self._player, gaze, line)
            if sight.is_seen:
                self._lines += f" (({name}) {self._values(sight)})"

    def _ball(self, gaze: Gaze) -> str:
        ball = self._world.ball
        sight = sight_of(self._world, self._player, gaze, ball.pos, ball.vel)
        if not sight.is_seen:
            return ""
        return f" (({'b' if sight.has_change or self._faces(gaze, ball.pos) else 'B'}) {self._values(sight)})"

    def _other(self, gaze: Gaze, member: Member) -> str:
        other = member.player
        sight = sight_of(self._world, self._player, gaze, other.pos, other.vel)
        if not (sight.is_seen and other.present):
            return ""
        values = self._values(sight)
        if sight.has_change:
            name = member.name
        elif not self._faces(gaze, other.pos):
            return f" ((P) {values})"
        elif self._member.seat.version < 18 and not happens(self._game.dice, team_chance(sight.distance)):
            return f" ((p) {values})"
        else:
            name = f'(p "{member.team}")'
        if not self._member.high_quality:
            return f" ({name} {values})"
        if sight.has_change:
            body = other.body - gaze.face
            values += f" {round(wrap(body))} {round(wrap(body + other.neck))}"
        if self._game.is_pointing(member):
            blur = 1.25 + 178.75 * (sight.distance / SIGHT_RANGE) ** 4
            pointing = normal(self._game.dice, bearing(member.arm_target - other.pos) - gaze.face, blur)
            values += f" {round(wrap(pointing))}"
        return f" ({name} {values}{_mark(other)})"

    def _faces(self, gaze: Gaze, pos: complex) -> bool:
        offset = pos - self._player.pos
        return in_view(gaze, offset, abs(offset))

    def _values(self, sight: Sight) -> str:
        place = _place(sight.distance, sight.direction, self._member.high_quality)
        if sight.has_change and self._member.high_quality:
            return f"{place} {sight.distance_change:g} {sight.direction_change:g}"
        return place


@lru_cache(maxsize=1 << 16)  # both numbers are rounded, and looking them up is quicker than writing them
def _place(distance: float, direction: float, high_quality: bool) -> str:
    return f"{distance:g} {direction:g}" if high_quality else f"{direction:g}"


def exact_view(game: Game) -> str:
    """The time and the objects, as `see_global` and `ok look` list them."""
    ball = game.world.ball
    text = f"{game.world.time} ((g r) 52.5 0) ((g l) -52.5 0) ((b) {_motion(ball.pos, ball.vel)})"
    for member in game.members:
        player = member.player
        if player.present:
            arm = f" {round(bearing(member.arm_target - player.pos))}" if game.is_pointing(member) else ""
            angles = f"{round(player.body)} {round(player.neck)}{arm}"
            text += f" ({member.name} {_motion(player.pos, player.vel)} {angles}{_mark(player)})"
    return text


@lru_cache(maxsize=64)  # for those who stand still
def _motion(pos: complex, vel: complex) -> str:
    return f"{pos.real:g} {pos.imag:g} {vel.real:g} {vel.imag:g}"


def _mark(player: Player) -> str:
    return f" {MARK_LETTERS[mark]}" if (mark := mark_of(player)) else ""
