"""A policy as data: codebooks and Q-tables, and the file that holds them. Nothing here knows soccer."""

from goalie.policy.file import load_policy, save_policy
from goalie.policy.table import Policy, Table

__all__ = ["Policy", "Table", "load_policy", "save_policy"]
