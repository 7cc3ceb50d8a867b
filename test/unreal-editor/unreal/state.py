"""What the tests set up, and look at afterwards."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .actors import World
    from .objects import Object


class Editor:
    def __init__(self) -> None:
        self.reset(Path())

    def reset(self, folder: Path) -> None:
        self.folder = folder
        self.assets: dict[str, Object] = {}
        self.tags: set[str] = set()
        self.read_only: set[str] = set()
        self.saved: list[str] = []
        self.lines: list[str] = []
        self.transactions = 0
        self.in_transaction = False
        self.is_loading = False
        # One for each player, during play.
        self.worlds: list[World] = []
        self.callbacks: dict[object, Callable[[float], None]] = {}
        self.on_shutdown: list[Callable[[], None]] = []
        self.performance: Object | None = None
        self.loaded: set[str] = set()
        # What the test does while Unreal is busy, before each tick of its progress bar.
        self.meanwhile: Callable[[], None] = lambda: None

    def tick(self, seconds: float = 1 / 60) -> None:
        for callback in list(self.callbacks.values()):
            if callback in self.callbacks.values():
                callback(seconds)

    def show_progress(self) -> None:
        """Users report that saving and loading run the tick callbacks before they return."""
        for _ in range(3):
            self.meanwhile()
            self.tick()


editor = Editor()


def log(text: str) -> None:
    editor.lines.append(text)


log_warning = log_error = log


def register_slate_post_tick_callback(callback: Callable[[float], None]) -> object:
    handle = object()
    editor.callbacks[handle] = callback
    return handle


def unregister_slate_post_tick_callback(handle: object) -> None:
    del editor.callbacks[handle]


def register_python_shutdown_callback(callback: Callable[[], None]) -> None:
    editor.on_shutdown.append(callback)


class Paths:
    @staticmethod
    def project_saved_dir() -> str:
        return "Saved/"

    @staticmethod
    def convert_relative_path_to_full(path: str) -> str:
        return str(editor.folder / path)


class ScopedEditorTransaction:
    def __init__(self, description: str) -> None:
        self.description = description

    def __enter__(self) -> None:
        editor.transactions += 1
        editor.in_transaction = True

    def __exit__(self, *_: object) -> None:
        editor.in_transaction = False
