"""Making tables by way of a teacher: a network that learns against a league of attackers, and is then copied."""
