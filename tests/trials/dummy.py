"""A player that only answers `think`, with whatever vice a test asks for."""

import argparse
import re
import select
import socket
import time

parser = argparse.ArgumentParser()
parser.add_argument("port", type=int)
parser.add_argument("team")
parser.add_argument("--mates", type=int, default=0)
parser.add_argument("--crash-at", type=int)
parser.add_argument("--hang-at", type=int)
for switch in ("--goalie", "--catch"):
    parser.add_argument(switch, action="store_true")
options = parser.parse_args()

players = [socket.socket(type=socket.SOCK_DGRAM) for _ in range(1 + options.mates)]
for player in players:
    role = " (goalie)" * (options.goalie and player is players[0])
    player.sendto(f"(init {options.team} (version 19){role})\0".encode(), ("127.0.0.1", options.port))
    player.connect(player.recvfrom(8192)[1])

while True:
    for player in select.select(players, [], [])[0]:
        message = player.recv(8192).decode()
        ball = re.search(r"\(\([bB]\) (\S+) ([^ )]+)", message)
        if message.startswith("(think"):
            player.send(b"(done)\0")
        elif options.crash_at and message.startswith(f"(sense_body {options.crash_at} "):
            raise SystemExit("crashed")
        elif options.hang_at and message.startswith(f"(sense_body {options.hang_at} "):
            time.sleep(99)
        elif options.catch and ball and float(ball[1]) < 1.2:
            player.send(f"(catch {ball[2]})\0".encode())
