"""Keeps Unreal at full speed while Arcbench is in front of it."""

from __future__ import annotations

import unreal

from .model import Miss
from .paths import read, write

SETTING = ["bThrottleCPUWhenNotForeground"]


def performance_settings() -> unreal.Object:
    settings = unreal.find_object(None, "/Script/UnrealEd.Default__EditorPerformanceSettings")
    if settings is None:
        raise Miss("there are no editor performance settings")
    return settings


class Throttle:
    """It is written quietly, so the user's preference is not saved as changed."""

    def __init__(self) -> None:
        self.old: object = None

    def lift(self) -> None:
        try:
            self.old = read(performance_settings(), SETTING)
            write(performance_settings(), SETTING, False, quietly=True)
        except Exception as problem:
            unreal.log_warning(f"Arcbench: Unreal will be slow while it is in the background: {problem}")

    def restore(self) -> None:
        if self.old is not None:
            write(performance_settings(), SETTING, self.old, quietly=True)
        self.old = None
