"""The server parameters that the physics and the referee read, under the server's own names."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

LARGEST = 1e9  # of any parameter
MAX_PLAYER_TYPES = 100


@dataclass(frozen=True, slots=True)
class ServerParams:
    """The defaults are those of rcssserver 19."""

    ball_size: float = 0.085
    ball_decay: float = 0.94
    ball_rand: float = 0.05
    ball_speed_max: float = 3.0
    ball_accel_max: float = 2.7
    goal_width: float = 14.02

    player_size: float = 0.3
    player_decay: float = 0.4
    player_rand: float = 0.1
    player_speed_max: float = 1.05
    player_accel_max: float = 1.0
    inertia_moment: float = 5.0
    minmoment: float = -180.0
    maxmoment: float = 180.0
    minneckmoment: float = -180.0
    maxneckmoment: float = 180.0
    minneckang: float = -90.0
    maxneckang: float = 90.0

    dash_power_rate: float = 0.006
    min_dash_power: float = 0.0
    max_dash_power: float = 100.0
    min_dash_angle: float = -180.0
    max_dash_angle: float = 180.0
    dash_angle_step: float = 1.0
    side_dash_rate: float = 0.4
    back_dash_rate: float = 0.7

    stamina_max: float = 8000.0
    stamina_inc_max: float = 45.0
    stamina_capacity: float = 130600.0
    extra_stamina: float = 50.0
    recover_dec_thr: float = 0.3
    recover_dec: float = 0.002
    recover_min: float = 0.5
    effort_init: float = 1.0
    effort_min: float = 0.6
    effort_dec_thr: float = 0.3
    effort_dec: float = 0.005
    effort_inc_thr: float = 0.6
    effort_inc: float = 0.01

    minpower: float = -100.0
    maxpower: float = 100.0
    kick_power_rate: float = 0.027
    kickable_margin: float = 0.7
    kick_rand: float = 0.1

    catchable_area_l: float = 1.2
    catchable_area_w: float = 1.0
    min_catch_angle: float = -90.0
    max_catch_angle: float = 90.0
    catch_probability: float = 1.0
    catch_ban_cycle: int = 5
    goalie_max_moves: int = 2

    tackle_dist: float = 2.0
    tackle_back_dist: float = 0.0
    tackle_width: float = 1.25
    tackle_exponent: float = 6.0
    tackle_cycles: int = 10
    tackle_power_rate: float = 0.027
    max_tackle_power: float = 100.0
    max_back_tackle_power: float = 0.0
    tackle_rand_factor: float = 2.0
    foul_detect_probability: float = 0.5

    visible_angle: float = 90.0
    visible_distance: float = 3.0
    quantize_step: float = 0.1
    quantize_step_l: float = 0.01
    dist_noise_rate: float = 0.0125
    focus_dist_noise_rate: float = 0.0125
    land_dist_noise_rate: float = 0.00125
    land_focus_dist_noise_rate: float = 0.00125

    use_offside: bool = True
    offside_active_area_size: float = 2.5
    back_passes: bool = True
    free_kick_faults: bool = True
    forbid_kick_off_offside: bool = True
    drop_ball_time: int = 100
    ball_stuck_area: float = 3.0
    ckick_margin: float = 1.0

    def __post_init__(self) -> None:
        _require_positive(
            self,
            "ball_speed_max goal_width player_size kickable_margin dash_power_rate kick_power_rate maxpower "
            "max_dash_power catchable_area_l catchable_area_w tackle_width tackle_exponent visible_angle "
            "player_speed_max",
        )
        for name in ("ball_rand", "player_rand"):  # more noise than speed would make the speed grow without end
            if not 0 <= getattr(self, name) <= 1:
                raise ValueError(f"{name} must be from 0 to 1, not {getattr(self, name):g}")
        _require_fraction(self, "ball_decay player_decay")


@dataclass(frozen=True, slots=True)
class PlayerType:
    """What differs from one player to the next."""

    player_speed_max: float
    stamina_inc_max: float
    player_decay: float
    inertia_moment: float
    dash_power_rate: float
    player_size: float
    kickable_margin: float
    kick_rand: float
    extra_stamina: float
    effort_max: float
    effort_min: float
    kick_power_rate: float
    foul_detect_probability: float
    catchable_area_l_stretch: float

    def __post_init__(self) -> None:
        _require_positive(self, "player_speed_max dash_power_rate player_size kickable_margin kick_power_rate")
        _require_fraction(self, "player_decay")


Params = TypeVar("Params", ServerParams, PlayerType)


def default_type(params: ServerParams) -> PlayerType:
    """Player type 0, which repeats the server's parameters."""
    own = {"effort_max": params.effort_init, "catchable_area_l_stretch": 1.0}
    shared = {field.name: getattr(params, field.name) for field in fields(PlayerType) if field.name not in own}
    return PlayerType(**shared, **own)


def updated(params: Params, values: Mapping[str, object]) -> Params:
    """A copy with those of `values` that it has a field for. Raises ValueError for an impossible one."""
    changes: dict[str, Any] = {}
    for name in (field.name for field in fields(params) if field.name in values):
        value = values[name]
        if not isinstance(value, int | float) or not (value == 0 or 1 / LARGEST <= abs(value) <= LARGEST):
            raise ValueError(f"{name} must be 0 or of a size from {1 / LARGEST:g} to {LARGEST:g}, not {value!r:.30}")
        changes[name] = type(getattr(params, name))(value)
    return replace(params, **changes)


def _require_positive(params: object, names: str) -> None:
    for name in names.split():
        if not getattr(params, name) > 0:
            raise ValueError(f"{name} must be above 0, not {getattr(params, name):g}")


def _require_fraction(params: object, names: str) -> None:
    for name in names.split():
        if not 0 < getattr(params, name) < 1:
            raise ValueError(f"{name} must be between 0 and 1, not {getattr(params, name):g}")
