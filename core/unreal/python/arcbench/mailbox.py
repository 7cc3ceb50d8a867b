"""The files in Saved/Arcbench, through which the two editors talk."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TypedDict, cast

from .model import Json, Route

PROTOCOL = 2


class Turn(TypedDict):
    value: Json
    turn: int


class Override(Turn, total=False):
    """A value to try or to keep. A new turn asks again for the same value."""

    # The values that Arcbench's user knew the property to have. Any other is a change in Unreal, and stands.
    replaces: list[Json]


class Subject(TypedDict):
    object: str
    moves: str


class Job(TypedDict):
    id: str
    type: str


class Request(TypedDict):
    """All that Arcbench wants just now. Each replaces the one before, so a burst of edits costs one."""

    protocol: int
    # It differs in each request, and is 0 in the one that ends the link.
    at: float
    # Names the content of routes.json.
    routes: str
    tried: dict[str, Override]
    kept: dict[str, Override]
    record: list[Subject]
    job: Job | None


class Routes(TypedDict):
    stamp: str
    routes: dict[str, Route]


class DirtyState(TypedDict):
    """The saves that wait, as debts.json keeps them across a restart of Unreal."""

    turns: dict[str, int]
    # The route, the value, its flag, and the values that it may replace.
    owed: dict[str, tuple[Route, Json, bool, list[Json]]]


class Claim(TypedDict):
    editor: str
    at: float


class Heartbeat:
    """Watches a file being renewed. Its writer may be on another machine, so the time in it says nothing by itself."""

    def __init__(self) -> None:
        self.last: object = None
        self.changed_at: float | None = None
        # A file that is there at the first look may have been left by a crash.
        self.was_renewed = False

    def silence(self, stamp: object, now: float) -> float:
        """ms since it was seen to change, or was first seen."""
        if self.changed_at is None or stamp != self.last:
            self.last, self.changed_at, self.was_renewed = stamp, now, self.changed_at is not None
        return now - self.changed_at


class Mailbox:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def read(self, name: str) -> object:
        """None for a file that is missing, or only half written."""
        try:
            return cast(object, json.loads((self.folder / f"{name}.json").read_bytes()))
        except (OSError, ValueError):
            return None

    def write(self, name: str, content: object) -> bool:
        """False if it must be tried again: on Windows, a file cannot be replaced while it is being read."""
        temporary = self.folder / f".{name}.{os.getpid()}.tmp"
        try:
            temporary.write_text(json.dumps(content), encoding="utf-8")
            temporary.replace(self.folder / f"{name}.json")
        except FileNotFoundError:
            self.folder.mkdir(parents=True, exist_ok=True)
            return False
        except OSError:
            return False
        return True

    def remove(self, name: str) -> None:
        (self.folder / f"{name}.json").unlink(missing_ok=True)
