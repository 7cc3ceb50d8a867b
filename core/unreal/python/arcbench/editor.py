"""The editor's own state: whether it plays, and what must wait until it does not."""

from __future__ import annotations

from collections.abc import Callable

import unreal

from .model import Miss


def is_playing() -> bool:
    return unreal.get_editor_subsystem(unreal.LevelEditorSubsystem).is_in_play_in_editor()


def after_play(act: Callable[[], None]) -> None:
    def tick(_seconds: float) -> None:
        if not is_playing():
            unreal.unregister_slate_post_tick_callback(handle)
            act()

    handle = unreal.register_slate_post_tick_callback(tick)


def compile_and_save(asset: unreal.Object) -> None:
    """Neither works during play."""
    if isinstance(asset, unreal.Blueprint):
        unreal.BlueprintEditorLibrary.compile_blueprint(asset)
    if not unreal.get_editor_subsystem(unreal.EditorAssetSubsystem).save_loaded_asset(asset, False):
        raise Miss(f"{asset.get_name()} was changed, but could not be saved: check it out")
