"""What the mock tells its clients in every cycle."""
