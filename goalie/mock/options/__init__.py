"""rcssserver's options: their syntax, their defaults, and the greeting that announces them."""
