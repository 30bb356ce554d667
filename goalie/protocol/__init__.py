"""The server's text: messages in, commands out. No sockets here.

Names and units are the server's. Positions are complex numbers (x + yj) and angles are degrees.
"""
