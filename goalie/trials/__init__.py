"""The bench: shots at a goalie on a server, counted. `run.run_trials` is the way in."""
