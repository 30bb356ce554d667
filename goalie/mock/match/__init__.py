"""The course of a whole match: its halves, its shoot-out and its log."""
