"""When a player acts, shown on a link whose clock the test turns."""

import pytest

from goalie.client.player import PlayerConnection
from goalie.protocol.commands import Turn


def body(time):
    return f"(sense_body {time} (view_mode high narrow) (stamina 1 1) (speed 0) (kick 0) (dash 0) (turn 0) (say 0))"


class HandLink:
    where, is_lost = "hand", False

    def __init__(self):
        self.time, self.sent, self.alarm = 0.0, [], None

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
    link.connection = PlayerConnection(link, lambda message: None, lambda: [Turn(1)])
    return link


def test_it_acts_on_see_and_only_once_a_cycle(link):
    assert link.play((0, body(1)), (0.001, "(see 1)"), (0.07, "(see 1)"), (0.1, body(2)), (0.101, "(see 2)")) == [
        0.001,
        0.101,
    ]


def test_without_a_see_it_acts_on_a_timer(link):
    assert link.play((0, body(1)), (0.1, body(2)), (0.101, "(see 2)")) == [0.03, 0.101]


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
