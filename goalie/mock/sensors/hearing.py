"""What players say and hear. Speech is heard in the next cycle, one message from each team."""

from collections.abc import Iterable

from goalie.mock.game import Game, Member
from goalie.physics.geometry import bearing, wrap

MAX_HEARD = 64


def say(game: Game, speaker: Member | None, text: str) -> None:
    """A player, or with None the trainer, speaks."""
    earshot = game.settings["audio_cut_dist"]
    for member in game.members:
        is_near = speaker is None or abs(member.player.pos - speaker.player.pos) <= earshot
        if is_near and member.player.present and len(member.heard) < MAX_HEARD:
            member.heard.append((speaker, text))
    for client in game.clients:
        client.overhear(speaker.name if speaker else "referee", text)


class Ears:
    def __init__(self, game: Game, member: Member) -> None:
        self._game = game
        self._member = member
        self._deaf_to: set[int] = set()

    def listen(self, sides: Iterable[int], is_on: bool) -> None:
        self._deaf_to = self._deaf_to.difference(sides) if is_on else self._deaf_to.union(sides)

    def deliver(self) -> None:
        listener = self._member
        by_side: dict[int, list[tuple[Member, str]]] = {}
        for speaker, text in listener.heard:
            if speaker is None or speaker is listener:
                self._hear("self" if speaker else "coach", text)
            elif speaker.player.side not in self._deaf_to:
                by_side.setdefault(speaker.player.side, []).append((speaker, text))
        listener.heard.clear()
        for side, messages in by_side.items():
            attended = [message for message in messages if message[0] is listener.attention]
            speaker, text = self._game.dice.choice(attended or messages)
            direction = int(wrap(bearing(speaker.player.pos - listener.player.pos) - listener.player.body))
            team = f"our {speaker.player.number}" if side == listener.player.side else "opp"
            self._hear(f"{direction} {team}", text)

    def _hear(self, sender: str, text: str) -> None:
        self._member.client.send(f'(hear {self._game.world.time} {sender} "{text}")')
