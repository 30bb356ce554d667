"""The shoot-out's referee."""

import contextlib
import itertools
import random

import pytest

from goalie.physics.geometry import polar
from goalie.physics.modes import Mode
from goalie.protocol.messages import SeeGlobal
from goalie.trials.logged_shots import describe_game
from tests.mock.both_servers import ONLY_A_SHOOT_OUT, TEAMS, calls, kicked_off, mock_server, move, on_both_servers
from tests.mock.test_against_rcssserver import assert_same
from tools.lockstep import NOISE_FREE, TRAINER, Mock, real_server

OPTIONS = *ONLY_A_SHOOT_OUT, *(f"server::pen_{name}_wait=2" for name in ("before_setup", "setup", "ready"))
SIDES = {"A": "l", "B": "r"}


class Penalties:
    """Places are given as if the goal in use were the left one."""

    def __init__(self, server):
        self.server = server
        self.heard = calls(server, 1)
        self.end = 1 if "penalty_onfield_l" in self.heard else -1

    def wait_for(self, call):
        while not self.heard or self.heard[-1] != call:
            assert "time_over" not in self.heard
            self.heard = calls(self.server, 1)

    def play(self, who, command, *, ball=-45 + 0j):
        """Returns what the referee then says."""
        self._bring_to_ball(who, ball)
        self.server.send(who, command)
        self.server.step()
        self.ball_vel = last_view(self.server).ball_vel
        self.heard = calls(self.server)
        return self.heard

    def score(self, who):
        self.wait_for(f"penalty_ready_{SIDES[who[0]]}")
        self._bring_to_ball(who, -49 + 4j)
        self.server.step()  # so that the log has the ball there
        self.play(who, "(kick 100 0)", ball=-49 + 4j)
        self.heard = calls(self.server, 1)

    def _bring_to_ball(self, who, ball):
        move(self.server, "ball", -30j)
        move(self.server, who, (ball + 0.7) * self.end, 90 + 90 * self.end)
        move(self.server, "ball", ball * self.end)


def last_view(server):
    texts = server.inbox[TRAINER]
    views = [message for message in server.take(TRAINER) if isinstance(message, SeeGlobal)]
    server.inbox[TRAINER] = texts
    return views[-1]


@contextlib.contextmanager
def shoot_out(start, *options):
    with kicked_off(start, *OPTIONS, *options) as server:
        yield Penalties(server)


SAVED = ["penalty_foul_r", "penalty_miss_r"]
AWARDED = ["penalty_foul_l", "penalty_score_r"]


@on_both_servers
@pytest.mark.parametrize(
    ("who", "command", "ball", "called"),
    [
        ("A 1", "(kick 100 0)", -45, SAVED),  # even into its own goal
        ("A 1", "(tackle 0)", -45, SAVED),
        ("A 2", "(kick 100 0)", -45, SAVED),
        ("B 3", "(kick 100 0)", -45, SAVED),
        ("B 1", "(catch 0)", -45, SAVED),
        ("A 1", "(catch 0)", -45, ["penalty_miss_r"]),  # a punch, since no catch holds
        ("A 1", "(catch 0)", -30, AWARDED),
        ("B 2", "(kick 100 0)", -45, []),
    ],
)
def test_the_next_touch_after_the_takers(start, who, command, ball, called):
    with shoot_out(start, "server::catch_probability=0", "server::tackle_exponent=30") as game:
        game.wait_for("penalty_ready_r")
        assert game.play("B 2", "(kick 10 0)", ball=-20) == ["penalty_taken_r"]
        assert game.play(who, command, ball=ball) == called
        assert (game.ball_vel == 0) == bool(called)


@on_both_servers
@pytest.mark.parametrize(
    ("mode", "who", "command", "called"),
    [
        ("setup", "B 2", "(kick 50 0)", SAVED),
        ("setup", "A 1", "(kick 50 0)", AWARDED),
        ("setup", "A 1", "(catch 0)", []),
        ("ready", "A 2", "(kick 50 0)", AWARDED),
        ("ready", "A 1", "(catch 0)", AWARDED),
        ("miss", "B 2", "(kick 50 0)", []),
        ("miss", "B 2", "(tackle 0)", []),
    ],
)
def test_a_touch_out_of_turn_leaves_the_ball_dead(start, mode, who, command, called):
    with shoot_out(start) as game:
        game.wait_for(f"penalty_{mode}_r")
        assert (game.play(who, command), game.ball_vel) == (called, 0)


@on_both_servers
def test_nobody_takes_a_second_penalty_before_the_others(start):
    with shoot_out(start) as game:
        game.score("B 2")
        game.wait_for("penalty_ready_r")
        assert game.play("B 2", "(kick 50 0)") == SAVED


@on_both_servers
def test_a_draw_takes_21_kicks(start):
    with shoot_out(start) as game:
        heard = calls(game.server, 200)
    assert heard[-2:] == ["penalty_draw", "time_over"]
    assert sum(call.startswith("penalty_miss") for call in heard) == 21


@on_both_servers
@pytest.mark.parametrize("team", SIDES)
def test_it_ends_once_it_is_decided_and_the_log_has_the_score(start, team, tmp_path):
    logging = "game_logging=on", f"game_log_dir='{tmp_path}'", "game_log_dated=off", "game_log_version=6"
    with shoot_out(start, *(f"server::{option}" for option in logging), "server::pen_nr_kicks=3") as game:
        goes_first = game.heard[-1] == f"penalty_setup_{SIDES[team]}"
        if goes_first:  # either way, it is the team's third kick that decides
            game.score(f"{team} 2")
        for _ in range(1 if goes_first else 2):
            game.wait_for(f"penalty_miss_{SIDES[team]}")
            game.wait_for(f"penalty_setup_{SIDES[team]}")
        game.score(f"{team} 3")
        heard = game.heard + calls(game.server, 2)
    assert heard[-2:] == [f"penalty_winner_{SIDES[team]}", "time_over"]

    winners, losers = ((2, 1), (0, 2)) if goes_first else ((1, 2), (0, 3))  # scored and missed
    left, right = (winners, losers) if team == "A" else (losers, winners)
    path = tmp_path / f"A_0_{left[0]}-vs-B_0_{right[0]}.rcg"
    assert " A B 0 0 {} {} {} {})".format(*left, *right) in path.read_text()
    log = describe_game(path)
    assert (log["goals"], [shot["is_goal"] for shot in log["shots"]]) == ([], [True] * winners[0])


def test_a_monitor_is_shown_the_score():
    with shoot_out(mock_server) as game:
        left_goes_first = game.heard[-1] == "penalty_setup_l"
        game.score("A 2")
        game.server.send("monitor", "(dispinit version 5)")
        game.server.step()
    assert f"(tm A B 0 0 1 0 0 {0 if left_goes_first else 1})" in game.server.inbox["monitor"][-1]


def random_touch(dice, end):
    """Someone is brought to the ball and plays it, or is put where it should not be."""
    who = dice.choice(list(TEAMS))
    ball = complex(dice.uniform(-52, -30), dice.uniform(-9, 9)) * end
    ball *= dice.choice([1, 1, 1, -1])  # now and then at the other goal
    pos = ball + polar(0.8, angle := dice.uniform(-180, 180))
    yield TRAINER, f"(move (player {who}) {pos.real:.3f} {pos.imag:.3f} {angle - 180 * (angle > 0 or -1):.3f} 0 0)"
    if dice.random() < 0.7:
        yield TRAINER, f"(move (ball) {ball.real:.3f} {ball.imag:.3f})"
        yield who, dice.choice([f"(kick 100 {dice.randint(-180, 180)})"] * 4 + ["(tackle 0)", "(catch 0)"])


def off_the_circle(world):
    """On rcssserver the last bit decides whether a player on its edge is inside."""
    for who, player in zip(TEAMS, world.players, strict=True):
        if abs(abs(player.pos) - 8.85) < 1e-6:
            yield TRAINER, f"(move (player {who}) {player.index} 0 0 0 0)"


def do_two_share_a_spot(world):
    """Chance decides how they part."""
    return any(abs(one.pos - other.pos) < 1e-6 for one, other in itertools.combinations(world.players, 2))


@pytest.mark.rcssserver
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_touches_get_the_same_calls_and_places(seed):
    options = *NOISE_FREE, *OPTIONS, "server::pen_taken_wait=15", "server::tackle_exponent=30"
    options += "server::foul_detect_probability=0", "player::allow_mult_default_type=true"

    def begin(server):
        server.join(**TEAMS).send(TRAINER, "(start)")
        return calls(server, 1)

    with real_server(*options) as real:
        opening = begin(real)
        dice = random.Random(seed)
        mocks = (Mock(*options, seed=other_seed) for other_seed in itertools.count())
        mock = next(mock for mock in mocks if begin(mock) == opening)  # with the same two tosses of the coin
        end = 1 if "penalty_onfield_l" in opening else -1
        for cycle in range(400):
            sent = [*off_the_circle(mock.world), *(random_touch(dice, end) if dice.random() < 0.3 else ())]
            for server in (mock, real):
                for who, command in sent:
                    server.send(who, command)
                server.step()
            assert_same(mock.take(TRAINER), real.take(TRAINER), f"cycle {cycle} after {sent}")
            if mock.world.mode == Mode.TIME_OVER or do_two_share_a_spot(mock.world):
                break
