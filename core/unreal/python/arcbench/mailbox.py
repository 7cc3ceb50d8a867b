"""The files in Saved/Arcbench, through which the two editors talk."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import TypedDict, cast

from .model import Json, Route

PROTOCOL = 1


class Wish(TypedDict):
    """A value to try or to keep. A new turn asks again for the same value."""

    value: Json
    turn: int


class Subject(TypedDict):
    object: str
    moves: str


class Job(TypedDict):
    id: str
    type: str


class Request(TypedDict):
    """All that Arcbench wants just now. Each replaces the one before, so a burst of edits costs one."""

    protocol: int
    # ms since 1970
    at: float
    # Names the content of routes.json.
    routes: str
    tried: dict[str, Wish]
    kept: dict[str, Wish]
    record: list[Subject]
    job: Job | None


class Routes(TypedDict):
    stamp: str
    routes: dict[str, Route]


class Debts(TypedDict):
    turns: dict[str, int]
    owed: dict[str, tuple[Route, Json, bool]]


class Claim(TypedDict):
    editor: str
    at: float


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
