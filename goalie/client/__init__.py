"""Connections to a server: the handshake, the timing of a cycle, and the UDP socket under them."""
