"""Getting a server for some trials, and getting everyone onto it."""
