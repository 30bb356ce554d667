"""A player's connection: its commands, and the messages that it gets each cycle."""

from collections.abc import Callable
from functools import partial

from goalie.mock.clients.client import BAD_FORM, Client
from goalie.mock.game import Game, Member
from goalie.mock.sensors.body import sense_body
from goalie.mock.sensors.hearing import Ears, say
from goalie.mock.sensors.text import write_see, write_sense_body
from goalie.mock.sensors.vision import Viewer
from goalie.physics import acts
from goalie.physics.modes import Mode
from goalie.physics.pitch import SIDES
from goalie.physics.vision import Width
from goalie.protocol.sexpr import Expression, MalformedError, number, point, read_each, whole
from goalie.world import commands
from goalie.world.senses import feel
from goalie.world.state import NOBODY, Player, bench

MAX_DEFERRED = 4  # only the first takes effect, unless it is void

_WIDTHS = {width.name.lower(): width for width in Width}


class PlayerClient(Client):
    def __init__(self, game: Game, player: Player, team: str, version: int) -> None:
        super().__init__(version)
        self._game = game
        self._world = game.world
        self._player = player
        self.member = Member(player, team, self)
        self._viewer = Viewer(game, self.member)
        self._ears = Ears(game, self.member)
        self._write_body = partial(write_sense_body, game, self.member)
        self._ticks_since_see = 0
        self._deferred: list[Callable[[], None]] = []

    def thinks(self) -> bool:
        return self.is_connected

    def leave(self) -> None:
        super().leave()
        self._deferred.clear()
        self._player.present = False
        bench(self._player)
        if self._world.holder == self._player.index:
            self._world.holder = NOBODY

    def start_afresh(self) -> None:
        self._deferred.clear()
        self._ticks_since_see = 0
        bench(self._player)

    def hear_referee(self, time: int, word: str) -> None:
        self.send(f"(hear {time} referee {word})")

    def report(self) -> None:
        self.member.arm_age += 1
        if not self.is_listening:
            feel(self._player)  # or the game log would go on showing its last collision
            return
        self.sense(sense_body(self._game, self.member), self._write_body)
        if self.member.heard:
            self._ears.deliver()
        if self._player.eyes.synchronous:
            self._see_every(self._player.eyes.width)

    def tick_asynchronous_vision(self, ticks: int) -> None:
        for _ in range(0 if self._player.eyes.synchronous else ticks):
            self._see_every(2**self._player.eyes.width // (1 if self.member.high_quality else 2))

    def _see_every(self, ticks: int) -> None:
        self._ticks_since_see += 1
        if self._ticks_since_see >= ticks:
            self._ticks_since_see = 0
            self.sense(self._viewer.see(), write_see)

    def use_synchronous_vision(self) -> None:
        self._player.eyes.synchronous = True
        self.member.high_quality = True
        self.send("(ok synch_see)")

    def obey(self, text: str) -> None:
        unquoted_speech = ""
        if '(say "' not in text:
            text, _, unquoted_speech = text.partition("(say ")
        try:
            for command in read_each(text):
                if self.is_connected and not (self._obey_body(command) or self._obey_other(command)):
                    raise MalformedError("unknown command")
        except MalformedError:
            self.send(BAD_FORM)
            return
        if unquoted_speech:  # which runs to the end of the datagram
            self._say(unquoted_speech.rpartition(")")[0])
        elif not text.strip():
            self.send(BAD_FORM)

    def _obey_body(self, command: list[Expression]) -> bool:
        match command:
            case ["turn_neck", moment]:
                commands.turn_neck(self._world, self._player, number(moment))
            case ["done"]:
                self.is_awaited = False
            case ["turn", moment]:
                self._act(acts.turn(number(moment)))
            case ["dash", str(power), *direction] if len(direction) <= 1:
                self._act(acts.dash(number(power), number(direction[0]) if direction else 0.0))
            case ["dash", ["l" | "r" as leg, power, direction]]:
                self._dash_leg(leg, number(power), number(direction))
            case ["dash", ["l" | "r" as leg, *first], ["l" | "r" as other, *second]] if leg != other:
                return self._obey_body(["dash", [leg, *first]]) and self._obey_body(["dash", [other, *second]])
            case ["kick", power, direction]:
                self._act(acts.kick(number(power), number(direction)))
            case ["catch", direction]:
                self._act(acts.catch(number(direction)))
            case ["tackle", direction] | ["tackle", direction, "on" | "off" | "true" | "false"]:
                self._act(acts.tackle(number(direction)))
            case ["move", x, y]:
                self._submit(partial(self._move, point(x, y)))
            case _:
                return False
        return True

    def _obey_other(self, command: list[Expression]) -> bool:
        game = self._game
        player = self._player
        match command:
            case ["change_view", str(width), *quality] if width in _WIDTHS and quality in ([], ["high"], ["low"]):
                self._change_view(_WIDTHS[width], quality != ["low"])
            case ["change_focus", distance, direction]:
                self._change_focus(number(distance), number(direction))
            case ["say", str(text)]:
                self._say(text.strip('"'))
            case ["pointto", "off"]:
                self._point(None)
            case ["pointto", distance, direction]:
                self._point((number(distance), number(direction)))
            case ["attentionto", "off"]:
                self._attend(None)
            case ["attentionto", str(team), shirt]:
                if (target := game.member(self._side_named(team), whole(shirt))) not in (None, self.member):
                    self._attend(target)
            case ["ear", ["on" | "off" as state, *choice]] if len(choice) <= 2:
                self._set_ear(state == "on", [str(word) for word in choice])
            case ["clang", ["ver", low, high]]:
                self.send(f"(ok clang (ver {whole(low)} {whole(high)}))")
            case ["synch_see"]:
                self.use_synchronous_vision()
            case ["gaussian_see"]:
                player.eyes.gaussian = True
                self.send("(ok gaussian_see)")
            case ["sense_body"]:
                self.sense(sense_body(self._game, self.member), self._write_body)
            case ["score"]:
                self.send(f"(score {self._world.time} {game.goals(player.side)} {game.goals(-player.side)})")
            case ["compression", _]:
                self.send("(warning compression_unsupported)")
            case ["bye"]:
                self.leave()
            case _:
                return False
        return True

    def _act(self, act: acts.Act) -> None:
        self._submit(partial(self._carry_out, act))

    def _carry_out(self, act: acts.Act) -> None:
        contact = commands.obey(self._world, self._player, act)
        if self._game.judge_contact:
            self._game.judge_contact(self._player, contact)

    def _dash_leg(self, letter: str, power: float, direction: float) -> None:
        leg = self._player.left_leg if letter == "l" else self._player.right_leg
        self._submit(partial(commands.dash_leg, self._player, leg, power, direction))

    def _move(self, place: complex) -> None:
        world = self._world
        is_offside = world.params.forbid_kick_off_offside and place.real >= -self._player.kind.player_size
        if is_offside and world.mode == Mode.BEFORE_KICK_OFF and not self._player.has_acted:
            self.send("(warning moving_to_opponent_field)")
        if not commands.move(world, self._player, place):
            self.send("(error too_many_moves)")

    def _submit(self, body_command: Callable[[], None]) -> None:
        """Synch mode holds body commands back until the step, so that no race between clients decides a game."""
        if len(self._deferred) < MAX_DEFERRED:
            self._deferred.append(body_command)
        if not self._game.settings["synch_mode"]:
            self.carry_out_commands()

    def carry_out_commands(self) -> None:
        while self._deferred:
            self._deferred.pop(0)()
            self._game.tell_calls()

    def _change_view(self, width: Width, high_quality: bool) -> None:
        eyes = self._player.eyes
        if high_quality or not eyes.synchronous:
            eyes.width = width
            self.member.high_quality = high_quality
            self.member.counts["change_view"] += 1

    def _change_focus(self, distance: float, direction: float) -> None:
        self.member.counts["change_focus"] += 1
        if self.version >= 18:
            commands.change_focus(self._world, self._player, distance, direction)

    def _say(self, text: str) -> None:
        if len(text) <= self._game.settings["say_msg_size"]:
            self.member.counts["say"] += 1
            say(self._game, self.member, text)

    def _point(self, target: tuple[float, float] | None) -> None:
        if self.member.arm_age >= self._game.settings["point_to_ban"]:
            self.member.counts["pointto"] += 1
            if target is None:
                self.member.arm_age += self._game.settings["point_to_duration"]
            else:
                self.member.point(*target)

    def _attend(self, target: Member | None) -> None:
        self.member.attention = target
        self.member.counts["attentionto"] += 1

    def _set_ear(self, is_on: bool, choice: list[str]) -> None:
        team = choice[0] if choice and choice[0] not in ("partial", "p", "complete", "c") else None
        side = self._side_named(team) if team else None
        if team and side is None:
            self.send(f"(error no team with name {team})")
        elif not {"partial", "p"} & set(choice):
            self._ears.listen([side] if side else SIDES.values(), is_on)

    def _side_named(self, word: str) -> int | None:
        own = self._player.side
        names = SIDES | {"left": SIDES["l"], "right": SIDES["r"], "our": own, "opp": -own}
        return names.get(word) or self._game.side_of(word)
