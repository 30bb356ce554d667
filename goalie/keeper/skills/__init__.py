"""Ways to move and to play the ball. Each takes a belief and gives one cycle's act."""
