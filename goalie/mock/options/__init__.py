"""rcssserver's options: their syntax and defaults, the player types that they give, and the greeting."""
