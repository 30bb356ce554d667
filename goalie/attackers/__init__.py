"""Attackers who know the true state, and play with real kicks, dashes and turns.

The one on the ball thinks of a few kicks at random, and a learned judge picks the one most likely to end in a goal.
Compiled episodes and trials on a server run the same functions.
"""
