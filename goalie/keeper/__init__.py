"""The goalie itself: percepts in, commands out. No sockets and no clock.

It always thinks as the left team, defending the goal at x = -52.5. `keeper.Keeper` is the part that speaks
the protocol. The belief and the playbooks stay within the Python that numba compiles, so that training runs
the very code that plays.
"""
