"""The attacks of compiled episodes: their set-up, their defenders, and the coach who teaches the attackers."""
