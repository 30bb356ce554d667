"""The simple players who attack the goalie in compiled episodes."""
