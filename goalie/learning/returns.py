"""λ-returns (Sutton and Barto, section 12.1)."""

import numpy as np

from goalie.learning.kernels import kernel
from goalie.policy.table import Floats


@kernel()
def lambda_returns(rewards: Floats, discounts: Floats, values: Floats, trace: float) -> Floats:
    """For the steps of whole episodes, one after another. An episode's last step has the discount 0."""
    returns = np.empty(len(rewards))
    future = 0.0
    for step in range(len(rewards) - 1, -1, -1):
        returns[step] = rewards[step] + discounts[step] * future
        future = trace * returns[step] + (1.0 - trace) * values[step]
    return returns
