"""Keeping a match's time: its kick-offs, its halves, and the way it ends."""

from collections import Counter

from goalie.mock.game import TEAM_SIZE, Game
from goalie.mock.match.shoot_out import ShootOut
from goalie.physics.modes import Mode, stops_clock
from goalie.physics.pitch import LEFT, NEITHER, RIGHT
from goalie.world.referee_calls import announce, call, set_mode
from goalie.world.restart_distances import keep_in_own_halves
from goalie.world.step import begin_step, end_step


class Timekeeper:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._world = game.world
        self._settings = game.settings
        self._halves = game.halves
        self._half = 0
        self._shoot_out: ShootOut | None = None
        self._waited: Counter[str] = Counter()
        self.is_match_over = False

    def kick_off(self) -> None:
        """Start a half, if one is about to start."""
        world = self._world
        if self._settings["half_time"] > 0 and world.time != sum(self._halves[: self._half]):
            return
        if self._half < self._settings["nr_normal_halfs"]:
            self._game.recover_players()
        if world.time == 0:
            self._hand_out_player_types()
        call(world, Mode.KICK_OFF, self._kick_off_side(), 0j)
        self._game.tell_calls()

    def step(self) -> None:
        """One cycle. The timekeeper comes first, so a ball that crosses the line as a half ends is no goal."""
        world = self._world
        mode = world.mode
        was_level = self._game.is_level()
        begin_step(world)
        if world.referee.on_duty and self._settings["half_time"] > 0 and not stops_clock(mode):
            self._keep_time()
        end_step(world, mode)
        if was_level and not self._game.is_level() and self._does_next_goal_win():
            set_mode(world, Mode.TIME_OVER, NEITHER)
        if self._shoot_out:
            self._shoot_out.after_step()
        elif self._is_shoot_out_due():
            self._shoot_out = ShootOut(self._game)
        if self._settings["auto_mode"]:
            self._run_unattended()

    def _kick_off_side(self) -> int:
        return RIGHT if self._half % 2 else LEFT

    def _hand_out_player_types(self) -> None:
        """No type may be on the pitch more than `pt_max` times for one team. Goalies choose first."""
        game = self._game
        rules = game.options.player
        if rules["allow_mult_default_type"] or not self._halves:
            return
        for side in game.team_names:
            used = Counter(member.type_id for member in game.team(side) if member.was_substituted)
            for member in sorted(game.team(side), key=lambda member: not member.player.is_goalie):
                free = [type_id for type_id in range(len(game.player_types)) if used[type_id] < rules["pt_max"]]
                if free and not member.was_substituted:
                    used[free[0]] += 1
                    if free[0] != member.type_id:
                        game.substitute(member, free[0])

    def _does_next_goal_win(self) -> bool:
        is_extra_time = self._settings["half_time"] > 0 and self._world.time >= self._end_of_normal_time()
        return is_extra_time and self._settings["golden_goal"]

    def _end_of_normal_time(self) -> int:
        return sum(self._halves[: self._settings["nr_normal_halfs"]])

    def _needs_shoot_out(self) -> bool:
        return self._game.is_level() and self._settings["penalty_shoot_outs"]

    def _is_shoot_out_due(self) -> bool:
        is_under_way = self._world.referee.on_duty and self._world.mode not in (Mode.BEFORE_KICK_OFF, Mode.TIME_OVER)
        return is_under_way and (self._game.are_halves_over() or not self._halves) and self._needs_shoot_out()

    def _keep_time(self) -> None:
        game = self._game
        time = self._world.time
        is_half_over = time >= sum(self._halves[: self._half + 1])
        is_normal_time_over = time >= self._end_of_normal_time()
        is_before_extra_time = is_half_over and self._half + 1 == self._settings["nr_normal_halfs"]
        if game.are_halves_over():
            if not self._needs_shoot_out():
                self._end(Mode.TIME_UP)
        elif is_normal_time_over and len(game.team_names) < 2:
            self._end(Mode.TIME_UP_WITHOUT_A_TEAM)
        elif not game.is_level() and (is_before_extra_time or self._does_next_goal_win()):
            self._end(Mode.TIME_UP)
        elif is_half_over:
            self._call_interval()

    def _call_interval(self) -> None:
        world = self._world
        normal_halves = self._settings["nr_normal_halfs"]
        self._half += 1
        announce(world, Mode.HALF_TIME if self._half < normal_halves else Mode.TIME_EXTENDED, NEITHER)
        call(world, Mode.BEFORE_KICK_OFF, NEITHER, 0j)
        world.time = sum(self._halves[: self._half])
        world.referee.restart_side = self._kick_off_side()
        keep_in_own_halves(world)
        if self._half == normal_halves:
            for player in world.players:
                player.capacity = world.params.stamina_capacity

    def _end(self, announcement: Mode) -> None:
        announce(self._world, announcement, NEITHER)
        set_mode(self._world, Mode.TIME_OVER, NEITHER)

    def _run_unattended(self) -> None:
        """`auto_mode`: kick off once both teams are in or the wait is over, and exit after the match."""
        world = self._world
        if world.mode == Mode.TIME_OVER:
            wait = "game_over_wait"
        elif world.mode == Mode.BEFORE_KICK_OFF:
            are_all_in = world.time > 0 or sum(player.present for player in world.players) == 2 * TEAM_SIZE
            wait = "kick_off_wait" if are_all_in else "connect_wait"
        else:
            self._waited.clear()
            return
        self._waited[wait] += 1
        if self._waited[wait] >= self._settings[wait]:
            if world.mode == Mode.TIME_OVER:
                self.is_match_over = True
            else:
                self.kick_off()
