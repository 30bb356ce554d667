"""A monitor's connection."""

from collections.abc import Callable

from goalie.mock.clients.client import Client
from goalie.mock.sensors.show import ShowWriter

MONITOR_VERSIONS = (4, 5)


class MonitorClient(Client):
    def __init__(self, version: int, show: ShowWriter, kick_off: Callable[[], None]) -> None:
        super().__init__(version)
        show.admit_audience()
        self._show = show
        self._kick_off = kick_off

    def obey(self, text: str) -> None:
        if text == "(dispstart)":
            self._kick_off()
        elif text == "(dispbye)":
            self.leave()

    def report(self) -> None:
        self.send(self._show.for_monitor(self.version))

    def hear_referee(self, time: int, word: str) -> None:
        """Each `show` has the play mode in it."""

    def thinks(self) -> bool:
        return False
