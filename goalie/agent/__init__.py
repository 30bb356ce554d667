"""A keeper on a connection (`play`), or on a recording (`replay`)."""
