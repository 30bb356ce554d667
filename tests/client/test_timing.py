"""When a player acts, shown on a link whose clock the test turns."""

import pytest

from goalie.client.player import PlayerConnection
from goalie.protocol.commands import Turn
from goalie.protocol.messages import See


def body(time):
    return f"(sense_body {time} (view_mode high narrow) (stamina 1 1) (speed 0) (kick 0) (dash 0) (turn 0) (say 0))"


def server_param(**values):
    return "(server_param " + "".join(f"({name} {value})" for name, value in values.items()) + ")"


class HandLink:
    where = "hand"
    is_lost = False

    def __init__(self):
        self.time = 0.0
        self.sent = []
        self.alarm = None

    def listen(self, receive):
        self.receive = receive

    def send(self, datagram):
        self.sent.append((round(self.time, 3), datagram))

    def now(self):
        return self.time

    def set_alarm(self, seconds, ring):
        self.alarm = self.time + seconds, ring
        return self

    def cancel(self):
        self.alarm = None

    def play(self, *timed_texts):
        for time, text in timed_texts:
            if self.alarm and self.alarm[0] < time:
                self.time, ring = self.alarm
                ring()
            self.time = time
            self.receive(text)
        if self.alarm and self.alarm[0] <= self.time:
            self.alarm[1]()
        return [time for time, _ in self.sent]


@pytest.fixture
def link():
    link = HandLink()
    link.perceived = []
    link.connection = PlayerConnection(link, link.perceived.append, lambda: [Turn(1)])
    return link


def test_it_acts_on_see_and_only_once_a_cycle(link):
    assert link.play((0, body(1)), (0.001, "(see 1)"), (0.07, "(see 1)"), (0.1, body(2)), (0.101, "(see 2)")) == [
        0.001,
        0.101,
    ]


def test_without_a_see_it_acts_on_a_timer(link):
    assert link.play((0, body(1)), (0.1, body(2)), (0.101, "(see 2)")) == [0.03, 0.101]


@pytest.mark.parametrize(
    ("announced", "see_comes", "acts"),
    [
        ({"synch_see_offset": 40}, 0.04, 0.04),
        ({"synch_see_offset": 90}, 0.09, 0.09),
        ({"synch_see_offset": 140}, 0.04, 0.04),
        ({"synch_see_offset": 120, "slow_down_factor": 2}, 0.12, 0.12),  # as announced for an offset of 60
        ({"synch_see_offset": 120, "simulator_step": 200}, 0.12, 0.12),
        ({"synch_see_offset": 40}, 0.08, 0.07),  # overdue
        ({"synch_see_offset": 80}, 0.099, 0.095),  # overdue, and the cycle is ending
        ({"synch_see_offset": 80, "recv_step": 40}, 0.08, 0.03),  # the last reading may be at 80 ms
        ({"simulator_step": 20}, 0.019, 0.015),
        ({"simulator_step": 0, "slow_down_factor": "x", "synch_see_offset": -1, "recv_step": 1e20}, 0.04, 0.03),
    ],
)
def test_it_waits_for_see_as_long_as_the_servers_parameters_allow(link, announced, see_comes, acts):
    assert link.play((0, server_param(**announced)), (0, body(1)), (see_comes, "(see 1)")) == [acts]


def test_a_see_that_comes_after_it_has_acted_is_passed_on_once(link):
    assert link.play((0, body(1)), (0.09, "(see 1)"), (0.091, "(see 1)")) == [0.03]
    assert sum(isinstance(message, See) for message in link.perceived) == 1


def test_a_second_sense_body_within_a_long_cycle_starts_no_new_one(link):
    first = (0, body(1)), (0, "(see 1)"), (0.1, body(1))
    assert link.play((0, server_param(simulator_step=200)), *first, (0.2, body(1)), (0.2, "(see 1)")) == [0, 0.2]


def test_it_goes_on_while_the_clock_is_stopped(link):
    assert link.play((0, body(5)), (0, "(see 5)"), (0.1, body(5)), (0.1, "(see 5)")) == [0, 0.1]


def test_repeated_late_and_lost_datagrams(link):
    repeated = (0, body(5)), (0, "(see 5)"), (0.002, body(5)), (0.002, "(see 5)")
    assert link.play(*repeated, (0.05, body(4)), (0.05, "(see 4)"), (0.1, "(see 6)")) == [0, 0.1]


def test_in_synch_mode_it_answers_each_think_and_nothing_else(link):
    link.play((0, "(server_param (synch_mode 1))"), (0, body(1)), (0, "(see 1)"), (1, "(think)"), (2, "(think)"))
    assert link.sent == [(1, "(turn 1)(done)\0"), (2, "(turn 1)(done)\0")]


def test_junk_is_counted_and_skipped(link):
    assert link.play((0, "(see 1 ((b"), (0, "\xff"), (0, "(news)"), (0.1, "(see 2)")) == [0.1]
    assert (link.connection.messages, link.connection.unparsed) == (4, 3)


def test_with_nothing_to_say_it_sends_nothing():
    link = HandLink()
    PlayerConnection(link, lambda message: None, list)
    assert link.play((0, body(1)), (0, "(see 1)")) == []


def test_after_a_pause_it_acts_once(link):
    assert link.play(
        (0, body(1)), (0, "(see 1)"), *((1, t) for n in range(2, 12) for t in (body(n), f"(see {n})"))
    ) == [0, 1]
