"""Drawing the player types from the ranges in the `player::` options."""

import random
from dataclasses import replace

from goalie.mock.options.reading import Options
from goalie.physics.params import PlayerType, default_type

ATTEMPTS_PER_TYPE = 1000


def draw_player_types(options: Options, seed: int) -> list[PlayerType]:
    """Type 0, then random types that each trade one strength for another."""
    chosen_seed = options.player["random_seed"]
    dice = random.Random(chosen_seed if chosen_seed >= 0 else seed)
    others = (_draw_playable(options, dice) for _ in range(1, options.player["player_types"]))
    return [default_type(options.physics), *others]


def _draw_playable(options: Options, dice: random.Random) -> PlayerType:
    for _ in range(ATTEMPTS_PER_TYPE):
        try:
            kind = _draw(options, dice)
        except ValueError:
            continue
        top_speed = options.physics.maxpower * kind.dash_power_rate * kind.effort_max / (1 - kind.player_decay)
        if options.server["player_speed_max_min"] <= top_speed <= kind.player_speed_max and kind.kick_rand >= 0:
            return kind
    return default_type(options.physics)


def _draw(options: Options, dice: random.Random) -> PlayerType:
    base = default_type(options.physics)
    ranges = options.player

    def drawn(name: str) -> float:
        return dice.uniform(ranges[f"{name}_min"], ranges[f"{name}_max"])

    def traded(name: str, delta: float, factor: str = "") -> dict[str, float]:
        return {name: getattr(base, name) + delta * ranges[f"{factor or name}_delta_factor"]}

    decay = drawn("player_decay_delta")
    dash = drawn("new_dash_power_rate_delta")
    margin = drawn("kickable_margin_delta")
    extra = drawn("extra_stamina_delta")
    kick = drawn("kick_power_rate_delta")
    return replace(
        base,
        player_speed_max=base.player_speed_max + drawn("player_speed_max_delta"),
        player_decay=base.player_decay + decay,
        dash_power_rate=base.dash_power_rate + dash,
        kickable_margin=base.kickable_margin + margin,
        extra_stamina=base.extra_stamina + extra,
        kick_power_rate=base.kick_power_rate + kick,
        catchable_area_l_stretch=drawn("catchable_area_l_stretch"),
        **traded("player_size", drawn("dash_power_rate_delta")),
        **traded("inertia_moment", decay),
        **traded("stamina_inc_max", dash, "new_stamina_inc_max"),
        **traded("kick_rand", margin),
        **traded("effort_max", extra),
        **traded("effort_min", extra),
        **traded("foul_detect_probability", kick),
    )
