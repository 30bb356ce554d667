"""The messages that arrive every cycle. They take regular expressions, which are several times as fast."""

import re
from functools import lru_cache

from goalie.protocol.messages import Counts, See, SeeGlobal, Seen, SenseBody, TruePlayer
from goalie.protocol.sexpr import NUMBER, MalformedError

_COUNT = r"\d{1,12}"
_SENSE_BODY = re.compile(
    rf"\(sense_body ({_COUNT}) \(view_mode (\w+) (\w+)\) \(stamina ({NUMBER}) ({NUMBER})(?: ({NUMBER}))?\)"
    rf" \(speed ({NUMBER})(?: ({NUMBER}))?\)(?: \(head_angle ({NUMBER})\))?"
    rf"( \(kick {_COUNT}\) \(dash {_COUNT}\) \(turn {_COUNT}\) \(say {_COUNT}\)(?: \(\w+ {_COUNT}\))*)(.*)\)",
    re.ASCII,
)
_WHOLE = re.compile(r"\d+", re.ASCII)
_TACKLE = re.compile(rf"\(tackle \(expires ({_COUNT})\) \(count ({_COUNT})\)\)")
_COLLISION = re.compile(r"\(collision ?((?: ?\(\w+\))+)\)")
_FOUL = re.compile(rf"\(foul \(charged ({_COUNT})\) \(card (\w+)\)\)")
_FOCUS = re.compile(rf"\(focus_point ({NUMBER}) ")

_VIEW = re.compile(rf"\((?:see|see_global|ok look) ({_COUNT})(?: \(\((.*)\))?\)", re.ASCII)
_OBJECT = re.compile(rf"(\w{{1,6}})([^()]{{0,40}})\)((?: {NUMBER}){{1,7}})((?: [a-z]){{0,2}})", re.ASCII)


def parse_sense_body(text: str) -> SenseBody:
    match = _SENSE_BODY.fullmatch(text)
    if match is None:
        raise MalformedError("not a whole sense_body")
    time, quality, width, stamina, effort, capacity, speed, heading, neck, counted, rest = match.groups()
    tackle_expires, tackles, collisions, charged, card, focus = _parse_condition(rest)
    counts = [*map(int, _WHOLE.findall(counted)), 0, 0, 0, 0]
    return SenseBody(
        int(time),
        quality,
        width,
        float(stamina),
        float(effort),
        float(capacity) if capacity else None,
        float(speed),
        float(heading) if heading else None,
        float(neck) if neck else None,
        Counts._make((*counts[:8], tackles)),
        tackle_expires,
        collisions,
        charged,
        card,
        focus,
    )


@lru_cache(maxsize=1024)
def _parse_condition(text: str) -> tuple[int, int, tuple[str, ...], int, str | None, float | None]:
    """The part of `sense_body` after the counters, which rarely changes."""
    if text.count("(") != text.count(")"):
        raise MalformedError("sense_body is cut short")
    tackle, collision, foul, focus = (part.search(text) for part in (_TACKLE, _COLLISION, _FOUL, _FOCUS))
    return (
        int(tackle[1]) if tackle else 0,
        int(tackle[2]) if tackle else 0,
        tuple(re.findall(r"\w+", collision[1])) if collision else (),
        int(foul[1]) if foul else 0,
        foul[2] if foul and foul[2] != "none" else None,
        float(focus[1]) if focus else None,
    )


def parse_see(text: str) -> See:
    time, objects = _split_view(text)
    return See(time, tuple(map(_parse_seen, objects)))


@lru_cache(maxsize=1 << 14)  # values are rounded, so the same few texts come again and again; about 12 MB
def _parse_seen(text: str) -> Seen:
    kind, identity, values, mark = _split_object(text)
    if len(values) == 1:
        distance = None
        direction = values[0]
        extra = []
    else:
        distance, direction, *extra = values
        if distance < 0:
            raise MalformedError("a distance is negative")
    if kind not in "pP":
        if len(extra) not in (0, 2):
            raise MalformedError(f"{len(values)} values for {kind!r}")
        change = extra or (None, None)
        return Seen(" ".join([kind, *identity]), distance, direction, change[0], change[1])
    point_direction = extra.pop() if len(extra) in (1, 5) else None
    distance_change, direction_change, body, head = [*extra, None, None, None, None][:4]
    team, number, is_goalie = _identify(identity)
    return Seen(
        kind, distance, direction, distance_change, direction_change,
        team, number, is_goalie, body, head, point_direction, mark,
    )  # fmt: skip


def parse_see_global(text: str) -> SeeGlobal:
    time, objects = _split_view(text)
    things = [_parse_true_object(text) for text in objects[2:]]  # the two goals come first
    if not things or things[0].number != 0:
        raise MalformedError("the trainer's view has no ball")
    return SeeGlobal(time, things[0].pos, things[0].vel, tuple(things[1:]))


@lru_cache(maxsize=64)  # for those who stand still
def _parse_true_object(text: str) -> TruePlayer:
    """A player, or the ball as a player with no team and no number."""
    kind, identity, values, mark = _split_object(text)
    team, number, is_goalie = _identify(identity)
    if kind == "b" and len(values) == 4:
        values += (0.0, 0.0)
    elif kind != "p" or not number or len(values) < 6:
        raise MalformedError("neither a ball nor a player")
    if text.startswith("player"):  # below version 7
        x, y, body, neck, vx, vy = values[:6]
    else:
        x, y, vx, vy, body, neck = values[:6]
    arm = values[6] if len(values) > 6 else None
    return TruePlayer(team or "", number or 0, is_goalie, complex(x, y), complex(vx, vy), body, neck, mark, arm)


def _split_view(text: str) -> tuple[int, list[str]]:
    match = _VIEW.fullmatch(text)
    if match is None:
        raise MalformedError("not a whole view")
    return int(match[1]), match[2].split(") ((") if match[2] else []


def _split_object(text: str) -> tuple[str, list[str], list[float], str | None]:
    """Kind, further words of the name, values and mark, from the likes of 'p "A" 1) 5.5 20 k'."""
    match = _OBJECT.fullmatch(text)
    if match is None:
        raise MalformedError(f"{text[:40]!r} is not an object")
    return match[1][0], match[2].split(), list(map(float, match[3].split())), match[4][1:2] or None


def _identify(words: list[str]) -> tuple[str | None, int | None, bool]:
    team = words[0].strip('"') if words else None
    number = int(words[1]) if len(words) > 1 and _WHOLE.fullmatch(words[1]) else None
    return team, number, words[2:] == ["goalie"]
