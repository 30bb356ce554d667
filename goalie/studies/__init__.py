"""The papers' experiments. Nothing that plays or trains a goalie imports them."""
