"""One value that the game has only for now."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import unreal

from .fields import Property, enables, find_property
from .instances import counterpart, game_worlds, made_from, patch
from .model import Json, Route
from .values import alike, show


@dataclass
class Setting:
    value: Json
    enabled: bool

    @staticmethod
    def wanted(route: Route, value: Json) -> Setting:
        return Setting(value, enables(route, value))

    @staticmethod
    def of(found: Property, owner: unreal.Object | None = None) -> Setting:
        return Setting(found.stored(owner), found.is_enabled(owner))


def saved_at(asset: unreal.Object) -> int:
    file = Path(unreal.SystemLibrary.get_system_path(asset))
    return file.stat().st_mtime_ns if file.is_file() else 0


class Trial:
    """It is written quietly, so Unreal has nothing to save or to undo."""

    def __init__(self, route: Route) -> None:
        found = find_property(route)
        self.route = route
        self.asset = found.asset
        self.old = Setting.of(found)
        self.saved_at = saved_at(found.asset)
        self.is_on_disk = False
        self.value = self.read_back = self.old_reading = found.get()
        # Why the game in play does not have it yet.
        self.lag: str | None = None
        self.is_from_this_play = False
        self.seen: set[str] = set()
        # What each instance had of its own, by its path.
        self.owned: dict[str, Setting] = {}

    def set(self, value: Json, is_playing: bool) -> None:
        found = find_property(self.route)
        read_back = found.expect(value)
        if is_playing:
            self.note_owned(found)
        found.set(value, quietly=True)
        self.value, self.read_back, self.is_from_this_play = value, read_back, is_playing
        self.seen, self.lag = set(), None
        found.verify(read_back)
        # The engine may have filled in members that the value left out.
        self.read_back = found.get()

    def notice_save(self) -> None:
        self.is_on_disk = saved_at(self.asset) != self.saved_at

    def is_intact(self) -> bool:
        """False once someone has changed it in Unreal."""
        return alike(find_property(self.route).get(), self.read_back)

    def instances(self) -> list[unreal.Object]:
        return made_from(self.asset, game_worlds()) if isinstance(self.asset, unreal.Blueprint) else []

    def owners(self, found: Property, instances: list[unreal.Object]) -> list[unreal.Object]:
        return [owner for owner in (counterpart(found, instance) for instance in instances) if owner]

    def note_owned(self, found: Property) -> None:
        for owner in self.owners(found, self.instances()):
            self.note(found, owner)

    def note(self, found: Property, owner: unreal.Object) -> None:
        is_ours = alike(found.get(owner), self.read_back)
        self.owned.setdefault(owner.get_path_name(), self.old if is_ours else Setting.of(found, owner))

    def reach(self, instances: list[unreal.Object]) -> None:
        """A new spawn can miss a default until its Blueprint is compiled, so each instance is read, and mended."""
        fresh = [instance for instance in instances if instance.get_path_name() not in self.seen]
        self.seen = {instance.get_path_name() for instance in instances}
        if not fresh:
            return
        found = find_property(self.route)
        for owner in self.owners(found, fresh):
            self.note(found, owner)
            try:
                if not alike(found.get(owner), self.read_back):
                    patch(found, owner, self.value, enables(self.route, self.value))
                if not alike(found.get(owner), self.read_back):
                    self.lag = f"{owner.get_name()} still has {show(found.get(owner))}"
            except Exception as problem:
                self.lag = str(problem)

    def end_play(self) -> None:
        self.seen, self.owned, self.lag, self.is_from_this_play = set(), {}, None, False

    def restore(self, is_playing: bool) -> bool:
        """Returns whether the asset was saved meanwhile, and so holds the tried value on disk."""
        if not self.is_intact():
            return False
        found = find_property(self.route)
        found.set(self.old.value, self.old.enabled, quietly=True)
        for owner in self.owners(found, self.instances() if is_playing else []):
            old = self.owned.get(owner.get_path_name(), self.old)
            try:
                if Setting.of(found, owner) != old:
                    patch(found, owner, old.value, old.enabled)
            except Exception as problem:
                unreal.log_warning(f"Arcbench: {owner.get_name()} keeps a tried value until play ends: {problem}")
        self.notice_save()
        return self.is_on_disk
