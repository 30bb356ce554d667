"""The same commands go to the mock and to rcssserver, and every message of every cycle is compared."""

import cmath
import math
import random
from collections import Counter
from itertools import zip_longest

import pytest

from goalie.physics.geometry import polar, rotate, wrap
from goalie.physics.touch import tackle_chance
from goalie.protocol.messages import Hear, See, SeeGlobal, SenseBody
from tools.lockstep import NOISE_FREE, TRAINER, Mock, real_server

pytestmark = pytest.mark.rcssserver

# Offside and fouls are not modelled.
OPTIONS = [
    *NOISE_FREE,
    "server::use_offside=false",
    "server::forbid_kick_off_offside=false",
    "server::foul_detect_probability=0",
]
# With the neck at 90°, a held ball would lie exactly on the edge of the wide view.
OPTIONS += ["server::maxneckang=85", "server::minneckang=-85"]
PLAYERS = {
    "goalie": "Keepers (version 19) (goalie)",
    "back": "Keepers (version 15)",
    "other_goalie": "Strikers (version 18) (goalie)",
    "striker": "Strikers (version 19)",
}
SHIRTS = {"goalie": "Keepers 1", "back": "Keepers 2", "other_goalie": "Strikers 1", "striker": "Strikers 2"}
HOT_SPOTS = [-50 + 0j, -51.5 + 6.5j, 51.5 - 6.5j, 48 + 3j, -36 + 10j, -45 + 32j, 10 - 32j, -51 + 15j, 50 + 31j]
RESTARTS = ["free_kick_l", "free_kick_r", "goal_kick_l", "goal_kick_r", "indirect_free_kick_r", "kick_in_l"]


def random_reset(dice):
    def near(spot, radius):
        place = spot + polar(dice.uniform(0, radius), dice.uniform(-180, 180))
        return f"{place.real:.4f} {place.imag:.4f}"

    spot = dice.choice(HOT_SPOTS)
    yield from ("(change_mode before_kick_off)", "(move (ball) 0 -30)")
    yield from (f"(move (player {shirt}) {5 * at} 20)" for at, shirt in enumerate(SHIRTS.values()))
    for shirt in SHIRTS.values():
        yield f"(move (player {shirt}) {near(spot, dice.choice([1.5, 1.5, 12]))} {dice.uniform(-180, 180):.7f} 0 0)"
    yield f"(move (ball) {near(spot, 0.7)} 0 {near(0, dice.choice([0, 0.3, 3]))})"
    if dice.random() < 0.02:
        yield "(recover)"
    yield "(change_mode play_on)"
    if dice.random() < 0.25:
        yield f"(change_mode {dice.choice(RESTARTS)})"


def random_command(dice, world, player):
    def angle():
        return f"{dice.uniform(-200, 200):.7f}"

    def power():
        return f"{dice.uniform(-20, 160):.2f}"

    ball = rotate(world.ball.pos - player.pos, -player.body)
    to_ball = f"{math.degrees(math.atan2(ball.imag, ball.real)) + dice.uniform(-20, 20):.7f}"
    body = [f"(dash {power()} {to_ball})"] * 6 + [f"(dash {power()})", f"(turn {angle()})", f"(turn {to_ball})"]
    body += [f"(dash (l {power()} {angle()}) (r {power()} {angle()}))", f"(dash ({dice.choice('lr')} {power()} 0))"]
    if abs(ball) < 1.5:
        body += [f"(kick {dice.uniform(-30, 110) * dice.random():.2f} {angle()})"] * 4
        # A catch leaves goalie and ball just touching. In a crowd, the last bit then decides who is pushed.
        if all(abs(other.pos - world.ball.pos) > 1 for other in world.players if other is not player):
            body += [f"(catch {to_ball})"] * 12
    if dice.random() < 0.1 and not 0 < tackle_chance(world.params, ball) < 0.9999:
        body += [f"(tackle {angle()})"] * 2
    if dice.random() < 0.3:
        body.append(f"(move {dice.uniform(-52, -35):.3f} {dice.uniform(-22, 22):.3f})")
    extras = [f"(turn_neck {angle()})"] * 6 + [""] * 8 + [dice.choice(body), '(say "a (b)")', "(attentionto our 1)"]
    extras += [f"(change_view {dice.choice(['narrow', 'normal', 'wide'])})"]
    return dice.choice(body) + dice.choice(extras)


def flatten(message):
    """What must agree, as a flat list. Detail that drops out at random is left out."""
    if isinstance(message, See):
        return [message.time, *(x for seen in message.objects for x in (seen[:3] if seen.distance > 19.9 else seen))]
    if isinstance(message, SeeGlobal):
        return [*message[:3], *(value for player in message.players for value in player)]
    if isinstance(message, SenseBody):
        return list(message._replace(speed_direction=None))
    return [message]


def is_close(a, b):
    if isinstance(a, float | complex) and isinstance(b, float | complex):
        return cmath.isclose(a, b, rel_tol=2e-5, abs_tol=2e-6)
    return a == b


def assert_same(mock_messages, real_messages, context):
    for ours, theirs in zip_longest(mock_messages, real_messages):
        if differences := [pair for pair in zip_longest(flatten(ours), flatten(theirs)) if not is_close(*pair)]:
            pytest.fail(f"{differences} for {context}\nmock: {flatten(ours)}\nreal: {flatten(theirs)}", pytrace=False)
        # This angle is cut toward zero, and a dash makes it a whole number give or take the last bit.
        if isinstance(ours, SenseBody) and ours.speed > 0:
            assert abs(wrap(ours.speed_direction - theirs.speed_direction)) <= 1, context


def comparable(messages):
    """Which of two speakers is heard is chance. So is whether a ball just caught counts as touching."""
    if any(isinstance(m, Hear) and m.text.startswith("goalie_catch") for m in messages):
        messages = [m._replace(collisions=()) if isinstance(m, SenseBody) else m for m in messages]
    return [m for m in messages if not (isinstance(m, Hear) and m.sender in ("our", "opp", "player"))]


def is_known_difference(mock, real):
    """Those that docs/mock.md lists. They turn on the last bit of a position, or on a slip of the server's."""
    texts = "".join(text for who in PLAYERS for text in mock.inbox[who] + real.inbox[who])
    is_on_centre_circle = any(abs(abs(player.pos) - 9.45) < 1e-4 for player in mock.world.players)
    return is_on_centre_circle or "(post)" in texts or ("free_kick_fault" in texts and "(collision (ball)" in texts)


@pytest.mark.parametrize("seed", [1, 2])
def test_random_commands_give_the_same_messages(seed, cycles=3000):
    dice = random.Random(seed)
    calls = Counter()
    compared = 0
    # A few things are beyond prediction even without noise: two players on one spot part at random, and a
    # pile-up magnifies rounding errors. A twin with another seed and a tiny error shows when that has happened.
    mock = Mock(*OPTIONS)
    twin = Mock(*OPTIONS, seed=1)
    with real_server(*OPTIONS) as real:
        for server in (mock, twin, real):
            server.join(**PLAYERS)
            server.send("back", "(synch_see)")  # or it would see at moments set by when the server started
            for who in PLAYERS:
                server.send(who, "(change_view narrow)")
        next_reset = 0
        fresh_from = -1
        for cycle in range(cycles):
            if cycle == next_reset:
                sent = [(TRAINER, command) for command in random_reset(dice)]
                next_reset += dice.choice([8, 8, 8, 20, 20, 60, 120])
            else:
                sent = [(who, random_command(dice, mock.world, mock.world.players[n])) for n, who in enumerate(PLAYERS)]
            for server in (mock, twin, real):
                for who, command in sent:
                    server.send(who, command)
                server.step()
            for player in twin.world.players:
                player.pos += polar(1e-11, dice.uniform(-180, 180)) if player.vel else 0
            if mock.inbox[TRAINER] != twin.inbox[TRAINER] or is_known_difference(mock, real):
                next_reset = fresh_from = cycle + 1
            elif cycle > fresh_from:
                compared += 1
                for who in (TRAINER, *PLAYERS):
                    ours, theirs = comparable(mock.take(who)), comparable(real.take(who))
                    assert_same(ours, theirs, f"{who} in cycle {cycle}, mode {mock.world.mode}, after {sent}")
                calls.update(m.text.rstrip("_0123456789")[:-2] for m in theirs if isinstance(m, Hear))
            for server in (mock, twin, real):
                server.inbox.clear()
    assert compared > 0.95 * cycles
    assert {"goal", "goalie_catch_ball", "goal_kick", "corner_kick", "kick_in", "catch_fault"} <= set(calls)


def frequencies(server, cycles):
    """How often a far ball and a far player show detail, and how often a doubtful tackle succeeds."""
    server.join(goalie=PLAYERS["goalie"], striker=PLAYERS["striker"])
    server.send("goalie", "(change_view narrow)")
    seen = Counter()
    for _ in range(cycles):
        for command in ("change_mode before_kick_off", "move (ball) 0 -30", "move (player Keepers 1) -45 0 0 0 0"):
            server.send(TRAINER, f"({command})")
        for command in ("move (player Strikers 1) -19 0 180 0 0", "move (ball) -20.8 0.3", "change_mode play_on"):
            server.send(TRAINER, f"({command})")
        server.step()
        server.send("striker", "(tackle 0)")
        server.step()
        objects = {seen.name: seen for m in server.take("goalie") if isinstance(m, See) for seen in m.objects}
        seen["ball"] += objects["b"].distance_change is not None
        seen["player"] += objects["p"].number is not None
        seen["tackle"] += [m for m in server.take(TRAINER) if isinstance(m, SeeGlobal)][-1].ball_vel != 0
        server.inbox.clear()
    return {name: count / cycles for name, count in seen.items()}


def test_what_stays_random_is_equally_frequent():
    options = [*OPTIONS, "server::tackle_cycles=1"]
    with real_server(*options) as real:
        theirs = frequencies(real, 1500)
    assert all(0.2 < share < 0.9 for share in theirs.values())
    assert frequencies(Mock(*options), 1500) == pytest.approx(theirs, abs=0.08)  # over four standard errors
