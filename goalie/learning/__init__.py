"""Vector quantization and Q-learning on plain arrays. Nothing here knows soccer."""

from goalie.learning.codebook import Codebook, design_codebook, feature_weights
from goalie.learning.q_learning import END, Transitions, learn
from goalie.learning.qlvq import Prototypes

__all__ = ["END", "Codebook", "Prototypes", "Transitions", "design_codebook", "feature_weights", "learn"]
