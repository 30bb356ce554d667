"""Finding a goalie's weak spots, by a search over trick shots and by a striker who studies it."""
