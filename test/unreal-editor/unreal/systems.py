"""Subsystems and libraries. During play, nothing is saved."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import TypeVar

from .actors import Actor, World
from .blueprints import Blueprint
from .objects import Class, Object
from .state import editor
from .structs import EnumBase

System = TypeVar("System")


def get_engine_subsystem(subsystem: type[System]) -> System:
    return subsystem()


get_editor_subsystem = get_engine_subsystem


class LevelEditorSubsystem:
    def is_in_play_in_editor(self) -> bool:
        return bool(editor.worlds)


class UnrealEditorSubsystem:
    def get_game_world(self) -> World | None:
        return next(iter(editor.worlds), None)


class EditorAssetSubsystem:
    def save_loaded_asset(self, asset_to_save: Object, only_if_is_dirty: bool = True) -> bool:
        editor.show_progress()
        if editor.worlds or asset_to_save.get_name() in editor.read_only:
            return False
        editor.saved.append(asset_to_save.get_name())
        file = Path(SystemLibrary.get_system_path(asset_to_save))
        parts = [asset_to_save]
        if isinstance(asset_to_save, Blueprint):
            parts = [asset_to_save.generated.defaults, *asset_to_save.templates()]
        file.write_text(repr([part.properties for part in parts]), encoding="utf-8")
        os.utime(file, (len(editor.saved), len(editor.saved)))
        return True


class EditorScriptingUtilities:
    @staticmethod
    def get_pie_worlds(include_dedicated_server: bool) -> list[World]:
        return editor.worlds


class TopLevelAssetPath:
    def __init__(self, package_name: str, asset_name: str) -> None:
        self.asset_name = asset_name


class AssetData:
    def __init__(self, asset: Object) -> None:
        self.package_name, self.asset_name = asset.path.split(".")
        self.asset_class_path = TopLevelAssetPath("/Script/Game", type(asset).__name__)


class AssetRegistry:
    def is_loading_assets(self) -> bool:
        return editor.is_loading

    def get_assets_by_path(self, package_path: str, recursive: bool = False) -> list[AssetData] | None:
        return [AssetData(one) for one in editor.assets.values() if one.path.startswith(f"{package_path}/")] or None

    def get_assets_by_package_name(self, package_name: str) -> list[AssetData] | None:
        return [AssetData(editor.assets[package_name])] if package_name in editor.assets else None


class AssetRegistryHelpers:
    @staticmethod
    def get_asset_registry() -> AssetRegistry:
        return AssetRegistry()


def is_a(one: Object, wanted: Class | type) -> bool:
    if isinstance(wanted, type):
        return isinstance(one, wanted)
    children = [child for child in editor.assets.values() if isinstance(child, Blueprint) and child.parent]
    inherited = [child.generated for child in children if child.parent and child.parent.generated is wanted]
    return one.made_by in (wanted, *inherited) or wanted.path == "/Script/Engine.Actor"


def ObjectIterator(wanted: Class | type) -> Iterator[Object]:
    """It also gives default objects, and those that are about to go."""
    actors = [actor for world in editor.worlds for actor in world.actors]
    yield from [wanted.defaults] if isinstance(wanted, Class) else []
    yield from (one for actor in actors for one in (actor, *actor.native) if is_a(one, wanted))


class GameplayStatics:
    @staticmethod
    def get_all_actors_of_class(world: World, actor_class: Class) -> list[Actor]:
        return [actor for actor in world.actors if is_a(actor, actor_class)]

    @staticmethod
    def get_time_seconds(world: World) -> float:
        return world.time

    @staticmethod
    def get_player_camera_manager(world: World, player_index: int) -> World:
        return world


class TraceTypeQuery(EnumBase):
    TRACE_TYPE_QUERY1 = 0
    TRACE_TYPE_QUERY2 = 1


class SystemLibrary:
    @staticmethod
    def is_valid(one: Object) -> bool:
        return not one.is_destroyed

    @staticmethod
    def get_system_path(asset: Object) -> str:
        return str(editor.folder / f"{asset.get_name()}.uasset")
