"""One datagram's text to one typed message, for client versions 3 to 19."""

import re
from collections.abc import Callable
from functools import lru_cache

from goalie.protocol.messages import (
    Caution,
    ChangePlayerType,
    Error,
    FullState,
    Hear,
    Init,
    Look,
    Message,
    Ok,
    Params,
    Score,
    SeeGlobal,
    TeamNames,
    Think,
    TruePlayer,
)
from goalie.protocol.sensors import parse_see, parse_see_global, parse_sense_body
from goalie.protocol.sexpr import MAX_DATAGRAM, Expression, MalformedError, is_number, number, point, read, whole

_THINK = Think()
_OLD_TRAINER_VIEW = re.compile(r"\(see \d+ \(\(goal r\) 52\.5 0\) \(\(goal l\) -52\.5 0\)")
_HEAR = re.compile(
    r"\(hear (?:(?P<first>referee|\(player [^()]*\)) )?(?P<time>\d{1,12})"
    r"(?(first)|(?: (?P<direction>-?\d{1,3}))?"
    r"(?: (?P<sender>referee|coach|self|our|opp|online_coach_\w+|\(p [^()]*\))(?=[ )]))?"
    r"(?:(?<=our) (?P<number>\d{1,2})(?=[ )]))?)"
    r"(?: (?P<text>.*))?\)",
    re.ASCII,
)


def parse(text: str) -> Message:
    """Raises `MalformedError` for anything that is not one whole, known message."""
    text = text.rstrip("\0\n")
    if text == "(think)":
        return _THINK
    if len(text) > MAX_DATAGRAM:
        raise MalformedError(f"longer than {MAX_DATAGRAM} characters")
    return _PARSERS.get(text[: text.find(" ")], _parse_rare)(text)


def _parse_any_see(text: str) -> Message:
    return parse_see_global(text) if _OLD_TRAINER_VIEW.match(text) else parse_see(text)


def _parse_hear(text: str) -> Hear:
    """Speech may hold brackets, so it cannot be read as an expression."""
    match = _HEAR.fullmatch(text)
    if match is None:
        raise MalformedError("not a whole hear")
    sender = match["first"] or match["sender"] or "player"
    shirt = match["number"]
    team = None
    if sender.startswith("("):
        identity = sender[1:-1].split()
        if len(identity) < 3:
            raise MalformedError("a speaker has no number")
        sender = "player"
        team = identity[1].strip('"')
        shirt = identity[2]
    direction = float(match["direction"]) if match["direction"] else None
    said = (match["text"] or "").removeprefix('"').removesuffix('"')
    return Hear(int(match["time"]), sender, said, direction, whole(shirt) if shirt else None, team)


def _parse_reply(text: str) -> Message:
    kind, _, rest = text[1:-1].partition(" ")
    command, _, detail = rest.partition(" ")
    if not text.endswith(")"):
        raise MalformedError("a reply is cut short")
    if kind != "ok":
        return Error(rest) if kind == "error" else Caution(rest)
    if command == "look":
        return Look(parse_see_global(text))
    if command == "team_names":
        return TeamNames(dict(re.findall(r"\(team ([lr]) ([^ ()]+)\)", detail)))
    return Ok(command, detail)


@lru_cache(maxsize=32)  # every client of every server in a run gets much the same greeting
def _parse_rare(text: str) -> Message:
    match read(text):
        case ["init", "ok"]:
            return Init()
        case ["init", "l" | "r" as side, shirt, str(mode)]:
            return Init(side, whole(shirt), mode)
        case ["reconnect", "l" | "r" as side, str(mode)]:
            return Init(side, None, mode)
        case ["server_param" | "player_param" | "player_type" as kind, *pairs]:
            return Params(kind, named_values(pairs))
        case ["change_player_type", "l" | "r" as side, shirt, "goalie"]:
            return ChangePlayerType(whole(shirt), side=side)
        case ["change_player_type", shirt]:
            return ChangePlayerType(whole(shirt))
        case ["change_player_type", shirt, player_type]:
            return ChangePlayerType(whole(shirt), whole(player_type))
        case ["score", time, ours, theirs]:
            return Score(whole(time), whole(ours), whole(theirs))
        case ["fullstate", time, ["pmode", str(mode)], *parts]:
            return FullState(mode, _full_view(whole(time), parts))
    raise MalformedError(f"unknown message {text[:40]!r}")


def named_values(pairs: list[Expression]) -> dict[str, float | str]:
    values: dict[str, float | str] = {}
    for pair in pairs:
        match pair:
            case [str(name), str(value)]:
                values[name] = number(value) if is_number(value) else value.strip('"')
    return values


def _full_view(time: int, parts: list[Expression]) -> SeeGlobal:
    ball = None
    players = []
    for part in parts:
        match part:
            case [["b"] | "ball", x, y, vx, vy]:
                ball = point(x, y), point(vx, vy)
            case [["p", str(side), shirt, *role], *state]:
                players.append(_full_player(side, shirt, "g" in role, state))
            case [str(name), *state] if name.startswith(("l_", "r_")):  # below version 8
                players.append(_full_player(name[0], name[2:], False, state))
    if ball is None:
        raise MalformedError("fullstate has no ball")
    return SeeGlobal(time, *ball, tuple(players))


def _full_player(side: str, shirt: Expression, is_goalie: bool, state: list[Expression]) -> TruePlayer:
    if len(state) < 6:
        raise MalformedError("a player in fullstate lacks values")
    x, y, vx, vy, body, neck, *rest = state
    mark = next((mark for mark in "tkf" if mark in rest), None)
    return TruePlayer(side, whole(shirt), is_goalie, point(x, y), point(vx, vy), number(body), number(neck), mark)


_PARSERS: dict[str, Callable[[str], Message]] = {
    "(see": _parse_any_see,
    "(sense_body": parse_sense_body,
    "(see_global": parse_see_global,
    "(hear": _parse_hear,
    "(ok": _parse_reply,
    "(error": _parse_reply,
    "(warning": _parse_reply,
}
