"""A kernel that takes one step of a compiled episode at a time."""

from goalie.training.compiled.jit import cached_kernel

BEGIN, DIRECT, LOOK, ACT = range(4)


def kernel_for(steps):
    begin, _, observe, direct, look, act = steps

    def one_step(step, states, kinds, own_features, number, features, acts):
        state, kind = states[0], kinds[-1]
        if step == BEGIN:
            begin(state, kind, 3, number)
        elif step == DIRECT:
            return int(direct(state, kind))
        elif step == LOOK:
            table = look(state)
            observe(state, table, own_features, features)
            return table
        else:
            chosen = act(state, number)
            acts[0], acts[1], acts[2], acts[3], acts[4] = chosen[0].value, chosen[1], chosen[2], chosen[3], chosen[4]
        return 0

    return cached_kernel(one_step)
