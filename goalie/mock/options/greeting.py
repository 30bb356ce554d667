"""The parameter messages that every client is greeted with."""

from collections.abc import Mapping
from dataclasses import asdict

from goalie.mock.options.defaults import Value
from goalie.mock.options.reading import Options
from goalie.physics.params import PlayerType
from goalie.physics.vision import SIGHT_RANGE

_EYESIGHT = {
    **{f"{detail}_far_length": 20 for detail in ("unum", "ball_vel", "flag_chg")},
    **{f"{detail}_too_far_length": 40 for detail in ("unum", "ball_vel", "flag_chg")},
    **{f"{thing}_max_observation_length": SIGHT_RANGE for thing in ("player", "ball", "flag")},
    "team_far_length": SIGHT_RANGE,
    "team_too_far_length": SIGHT_RANGE,
}


def parameter_messages(options: Options, player_types: list[PlayerType]) -> list[str]:
    unsent = ("version", "coach_msg_file", "max_monitors")
    server = {name: value for name, value in sorted(options.server.items()) if name not in unsent}
    player = {name: value for name, value in sorted(options.player.items()) if name not in unsent}
    noise = {name: value for name, value in server.items() if name.endswith("dist_noise_rate")}
    return [
        _message("server_param", server),
        _message("player_param", player),
        *(
            _message("player_type", {"id": number} | asdict(kind) | _EYESIGHT | noise)
            for number, kind in enumerate(player_types)
        ),
    ]


def _message(kind: str, values: Mapping[str, Value]) -> str:
    pairs = (f"({name} {_written(value)})" for name, value in values.items())
    return f"({kind} {''.join(pairs)})"


def _written(value: Value) -> str:
    """As rcssserver does: a whole-number parameter in full, and any other number to six digits."""
    if isinstance(value, str):
        return f'"{value}"'
    return f"{value:d}" if isinstance(value, int) else f"{value:g}"
