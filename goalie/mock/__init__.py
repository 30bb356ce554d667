"""A stand-in for rcssserver: a `world` behind the server's text.

`server.Server` has no sockets and no clock. `udp` gives it both; `trials.servers.in_memory` runs it without either.
"""
