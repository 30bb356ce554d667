"""An attack in a compiled episode: its set-up, and everyone's part of a cycle but the goalie's."""

from goalie.attackers.judge import INPUTS, Judge
from goalie.attackers.team import attackers_act, find_chaser
from goalie.physics.dice import happens, scatter, uniform
from goalie.physics.geometry import bearing, polar
from goalie.physics.pitch import OWN_GOAL, RIGHT
from goalie.training.attackers.defenders import defend, draw_defence
from goalie.training.compiled.jit import jitable
from goalie.training.compiled.state import FIRST_ATTACKER, FIRST_DEFENDER, GOALIE, KICKS_KEPT, PLAYERS, EpisodeState
from goalie.training.recipe import Attack
from goalie.world.attacks import AttackRules, ball_at_feet, is_attack_over
from goalie.world.commands import obey, place_ball, place_player
from goalie.world.shots import Cue, is_held
from goalie.world.span import draw

PRACTICE_RULES = AttackRules(goalie_off_line=3.0, clear_x=-18.0, settle_cycles=5, max_cycles=96)


@jitable
def line_up(state: EpisodeState, attack: Attack, rules: AttackRules) -> None:
    world = state.world
    dice = state.dice
    state.drill.is_on_target = True  # whatever comes of an attack counts
    style = state.tactics.style
    style.whim = draw(dice, attack.whim)
    style.haste = draw(dice, attack.haste)
    style.goalie_delay = draw(dice, attack.goalie_delay)
    style.wariness = draw(dice, attack.wariness)
    style.lag = round(draw(dice, attack.lag))
    style.has_guile = attack.has_guile
    draw_defence(state.defence, dice)
    for index in range(FIRST_ATTACKER, PLAYERS):
        player = world.players[index]
        if player.side == RIGHT:
            player.present = index - FIRST_ATTACKER < attack.attackers
            player.pos = complex(draw(dice, attack.x), draw(dice, attack.y))
            player.body = player.next_body = bearing(OWN_GOAL - player.pos)
        else:
            player.present = index - FIRST_DEFENDER < attack.defenders
            player.pos = complex(-41.0, uniform(dice, 0.0, 7.0) * (1.0 if index > FIRST_DEFENDER else -1.0))
    carrier = world.players[FIRST_ATTACKER].pos
    if attack.is_ball_loose:
        ball = OWN_GOAL + polar(draw(dice, attack.loose_distance), uniform(dice, -80.0, 80.0))
        place_ball(world, ball, scatter(dice, 1.2) if happens(dice, 0.6) else 0.0j)
    else:
        place_ball(world, ball_at_feet(carrier), 0.0j)
    place_player(world, world.players[GOALIE], OWN_GOAL + rules.goalie_off_line, 0.0, 0.0j)


@jitable
def play_on(state: EpisodeState, rules: AttackRules, judge: Judge) -> Cue:
    world = state.world
    tactics = state.tactics
    state.drill.cycle += 1
    if is_held(state.drill.cycle, rules.settle_cycles):
        return Cue.WATCH
    if is_attack_over(rules, state.drill.cycle - rules.settle_cycles, world.ball.pos):
        return Cue.TIME_UP
    chaser = find_chaser(world, tactics)
    for index in range(FIRST_ATTACKER, FIRST_DEFENDER):
        player = world.players[index]
        if player.present:
            obey(world, player, attackers_act(world, player, world.players[GOALIE], chaser, judge, tactics, state.dice))
    if tactics.is_judged:
        _note_kick(state)
    return Cue.CLEARED if defend(world, state.defence, chaser.place, chaser.cycles, state.dice) else Cue.WATCH


@jitable
def _note_kick(state: EpisodeState) -> None:
    diary = state.diary
    entry = diary.kicks[diary.count % KICKS_KEPT]
    entry.cycle = state.drill.cycle
    entry.log_odds = state.tactics.kick.log_odds
    for at in range(INPUTS):
        entry.prospect[at] = state.tactics.kick.prospect[at]
    diary.count += 1
