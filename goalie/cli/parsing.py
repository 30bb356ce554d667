"""The rules of the command line that hold for every command."""

import copy
from typing import Any

import typer
from typer.core import TyperCommand, TyperOption

from goalie.errors import GoalieError


class StrictCommand(TyperCommand):
    """Refuses two values for an option that takes one, where the parser would silently keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:  # the context's class moves between typer's releases
        if args == ["-h"]:  # alone it asks for help, even of `play`, where it otherwise names the host
            args = ["--help"]
        rest = super().parse_args(ctx, list(args))
        self._refuse_contradictions(ctx, args)
        return rest

    def _refuse_contradictions(self, ctx: Any, args: list[str]) -> None:
        """Parses again, with a twin whose options all collect their values."""
        twin = copy.copy(self)
        twin.params = [copy.copy(param) for param in self.params]
        singles = [param for param in twin.params if isinstance(param, TyperOption) and not param.multiple]
        for option in singles:
            option.multiple = True
        given, _, _ = twin.make_parser(ctx).parse_args(list(args))
        for option in singles:
            values = given.get(option.name or "")
            if isinstance(values, list) and len(different := dict.fromkeys(values)) > 1:
                name = max(option.opts, key=len)
                raise GoalieError(f"{name} takes one value, but got {' and '.join(map(repr, different))}; keep one")


def apply_rules(app: typer.Typer) -> None:
    """To each of its commands, and to those of its groups."""
    for command in app.registered_commands:
        command.cls = StrictCommand
    for group in app.registered_groups:
        if group.typer_instance:
            apply_rules(group.typer_instance)
