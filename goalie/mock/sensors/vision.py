"""A player's `see`."""

from functools import lru_cache

from goalie.mock.game import Game, Member
from goalie.physics.dice import happens, normal
from goalie.physics.geometry import bearing, wrap
from goalie.physics.percepts import MARK_LETTERS, Sight
from goalie.physics.pitch import LANDMARKS, LINE_NAMES
from goalie.physics.vision import SIGHT_RANGE, detail_chance, team_chance
from goalie.protocol.messages import See, Seen
from goalie.world.senses import Gaze, aim, changes, in_view, line_sight, locate, mark_of, sight_of

_LANDMARKS = tuple(LANDMARKS.items())
_plain = lru_cache(maxsize=1 << 15)(Seen)  # values are rounded, and looking one up is quicker than making it


class Viewer:
    def __init__(self, game: Game, member: Member) -> None:
        self._game = game
        self._world = game.world
        self._member = member
        self._player = member.player
        # Landmarks look the same for as long as a player keeps still, which a waiting one does.
        self._outlook: object = None
        self._gaze = Gaze()
        self._landmarks: list[Seen] = []
        self._flickering: list[tuple[int, float, Seen, Seen]] = []
        self._lines: list[Seen] = []

    def see(self) -> See:
        world = self._world
        player = self._player
        eyes = player.eyes
        gaze = self._gaze
        pose = player.pos, player.vel, player.body + player.neck
        outlook = pose, eyes.width, eyes.synchronous, eyes.focus_distance, eyes.focus_direction
        if outlook != self._outlook or eyes.gaussian:
            self._outlook = outlook
            aim(gaze, world, player)
            self._look_at_landmarks(gaze)
            self._look_at_lines(gaze)
        landmarks = self._landmarks
        draw = self._game.dice.random
        for place, chance, detailed, plain in self._flickering:
            landmarks[place] = detailed if draw() < chance else plain
        others = [self._other(gaze, other) for other in self._game.members if other is not self._member]
        objects = (*landmarks, *filter(None, (self._ball(gaze), *others)), *self._lines)
        return See(world.time, objects if self._member.high_quality else tuple(map(_at_low_quality, objects)))

    def _look_at_landmarks(self, gaze: Gaze) -> None:
        world = self._world
        player = self._player
        landmarks = self._landmarks
        flickering = self._flickering
        landmarks.clear()
        flickering.clear()
        here = player.pos
        near = world.params.visible_distance
        to_view = gaze.ahead.conjugate()
        cone = gaze.cone
        for name, pos in _LANDMARKS:
            offset = (pos - here) * to_view
            true_distance = abs(offset)
            if offset.real < cone * true_distance and true_distance > near:
                continue  # most are plainly out of sight
            is_in_view = in_view(gaze, pos - here, true_distance)
            if not is_in_view and true_distance > near:
                continue
            distance, direction = locate(world, player, gaze, pos, True)
            seen = plain = _plain(name if is_in_view else name[0].upper(), distance, direction)
            if is_in_view and (chance := detail_chance(distance)) > 0.0:
                seen = Seen(name, distance, direction, *changes(player, pos, 0j, distance))
                if chance < 1.0:
                    flickering.append((len(landmarks), chance, seen, plain))
            landmarks.append(seen)

    def _look_at_lines(self, gaze: Gaze) -> None:
        self._lines.clear()
        for line, name in enumerate(LINE_NAMES):
            sight = line_sight(self._world, self._player, gaze, line)
            if sight.is_seen:
                self._lines.append(_plain(name, sight.distance, sight.direction))

    def _ball(self, gaze: Gaze) -> Seen | None:
        ball = self._world.ball
        sight = sight_of(self._world, self._player, gaze, ball.pos, ball.vel)
        if not sight.is_seen:
            return None
        return Seen("b" if sight.has_change or self._faces(gaze, ball.pos) else "B", *_values(sight))

    def _other(self, gaze: Gaze, member: Member) -> Seen | None:
        other = member.player
        sight = sight_of(self._world, self._player, gaze, other.pos, other.vel)
        if not (sight.is_seen and other.present):
            return None
        number = body = head = arm = None
        if sight.has_change:
            number = other.number
            turned = other.body - gaze.face
            body = round(wrap(turned))
            head = round(wrap(turned + other.neck))
        elif not self._faces(gaze, other.pos):
            return Seen("P", *_values(sight))
        elif self._member.client.version < 18 and not happens(self._game.dice, team_chance(sight.distance)):
            return Seen("p", *_values(sight))
        if self._game.is_pointing(member):
            blur = 1.25 + 178.75 * (sight.distance / SIGHT_RANGE) ** 4
            arm = round(wrap(normal(self._game.dice, bearing(member.arm_target - other.pos) - gaze.face, blur)))
        is_goalie = other.is_goalie and sight.has_change
        mark = MARK_LETTERS.get(mark_of(other))
        return Seen("p", *_values(sight), member.team, number, is_goalie, body, head, arm, mark)

    def _faces(self, gaze: Gaze, pos: complex) -> bool:
        offset = pos - self._player.pos
        return in_view(gaze, offset, abs(offset))


def _values(sight: Sight) -> tuple[float, float, float | None, float | None]:
    if sight.has_change:
        return sight.distance, sight.direction, sight.distance_change, sight.direction_change
    return sight.distance, sight.direction, None, None


def _at_low_quality(seen: Seen) -> Seen:
    return Seen(seen.name, None, seen.direction, team=seen.team, number=seen.number, is_goalie=seen.is_goalie)
