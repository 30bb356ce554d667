"""Record tests/data/noise_free.jsonl, which lets the mock be checked against rcssserver where that is absent.

python -m tools.loopback python -m tools.record_transcript
"""

import json
from pathlib import Path

from tools.lockstep import NOISE_FREE, TRAINER, real_server
from tools.loopback import isolate

TRANSCRIPT = Path(__file__).parents[1] / "tests/data/noise_free.jsonl"

# The goalie's place, the striker's, the ball's, and then each cycle's commands: the goalie's | the striker's.
SCENES = [
    ("-40 0 0", "0 9 90", "20 20", "(dash 100)|(turn 60); (dash 70 90)|(dash 100 180); (turn -120)|(turn_neck 30)"),
    ("-40 0 30", "0 9 90", "20 20", "(dash (l 100 0) (r 20 0))|(dash (r 80 45)); (dash (l 90 170) (r 90 0))|; |"),
    ("-50 12 0", "-30 0 180", "-30.7 0.4", "|(kick 80 12); |; |"),
    ("-50 12 0", "-30 0 180", "-30.4 0", "|(tackle 40); |(dash 100); |"),
    ("-45 0 0", "-44 0.2 180", "20 20", "(dash 100)|(dash 60); |; |"),
    ("-45 0 0", "-30 0 180", "-42 0.1 0 -1.5 0", "|; |; |"),
    ("-45 0 0", "-30 0 180", "-49 6.7 0 -2.2 0.2", "|; |; |"),
    *(("-45 0 0", "-30 0 180", f"-48.5 {y} 0 -2.5 0", "|; |") for y in (6.95, 6.98, 7, 7.03, 7.05, 7.1, 7.15)),
    ("-49 0 0", "-44 0 180", "-48.1 0.5", "(catch 20)|; (move -45 10)|; (kick 50 0)|; |"),
    ("-49 0 0", "-30 0 180", "-49 4 0 -2.5 0", "|; |; |"),
    ("-49 0 0", "-30 0 180", "-49 12 0 -2.5 0", "|; |; |"),
    ("-51 12 180", "-30 0 180", "-51.5 12", "(kick 100 0)|; |"),
    ("-49 0 0", "-30 32 90", "-30 32.5", "|(kick 100 0); |"),
    ("-34 0 0", "-20 0 180", "-33 0", "(catch 0)|; |"),
    ("-49 0 0", "-20 0 180", "-48.5 0", "(kick 4 0)|; |; (catch 0)|; |"),
]


def main() -> None:
    isolate()
    lines = []

    def send(who: str, text: str) -> None:
        lines.append({"who": who, "dir": "out", "text": text})
        server.send(who, text)

    def step() -> None:
        server.step()
        heard = [text for text in server.inbox[TRAINER] if text.startswith(("(see_global", "(hear"))]
        lines.extend({"who": TRAINER, "dir": "in", "text": text} for text in heard)
        server.inbox.clear()

    with real_server(*NOISE_FREE) as server:
        server.join(goalie="Keepers (version 19) (goalie)", shooter="Strikers (version 19)")
        for goalie, striker, ball, cycles in SCENES:
            places = f"(player Keepers 1) {goalie} 0 0", f"(player Strikers 1) {striker} 0 0", f"(ball) {ball}"
            send(TRAINER, "(change_mode before_kick_off)")
            for place in ("(ball) 0 -30", *places):
                send(TRAINER, f"(move {place})")
            send(TRAINER, "(change_mode play_on)")
            step()
            for cycle in cycles.split("; "):
                for who, command in zip(("goalie", "shooter"), cycle.split("|"), strict=True):
                    if command:
                        send(who, command)
                step()
    TRANSCRIPT.write_text("".join(json.dumps(line) + "\n" for line in lines))


if __name__ == "__main__":
    main()
