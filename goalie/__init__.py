"""A goalkeeper for the RoboCup 2D soccer server, and the bench that trains and measures it."""
