"""Tries what the link relies on, in this engine. It changes no asset."""

from __future__ import annotations

from collections.abc import Callable
from typing import cast

import unreal

from .assets import components_of, load
from .editor import is_playing
from .instances import game_worlds
from .model import Json, Miss
from .paths import read, write
from .throttle import SETTING, performance_settings


class NotNow(Exception):
    """The editor is not in the state that a check needs."""


def has(*names: str) -> str:
    """For what cannot be called without changing something."""
    for name in names:
        owner, _, member = name.partition(".")
        if not hasattr(getattr(unreal, owner, None), member):
            raise Miss(f"unreal.{name} is missing")
    return "present, and not called"


def listed() -> list[unreal.AssetData]:
    return list(unreal.AssetRegistryHelpers.get_asset_registry().get_assets_by_path("/Game", True) or [])


def visibility() -> str:
    channels = unreal.TraceTypeQuery
    return cast(unreal.EnumBase, getattr(channels, "ECC_VISIBILITY", None) or channels.TRACE_TYPE_QUERY1).name


def a_blueprint() -> str:
    path = next((str(one.package_name) for one in listed() if one.asset_class_path.asset_name == "Blueprint"), None)
    if path is None:
        raise NotNow("the project has no Blueprint")
    blueprint = cast(unreal.Blueprint, load(path))
    unreal.SystemLibrary.get_system_path(blueprint)
    return f"{blueprint.get_name()} has {len(components_of(blueprint))} components"


def a_quiet_write() -> str:
    scratch = unreal.new_object(unreal.ProjectileMovementComponent)
    write(scratch, ["Bounciness"], 0.25, quietly=True)
    if read(scratch, ["Bounciness"]) != 0.25:
        raise Miss("the value did not stay")
    return "on a temporary component"


def struct_text() -> str:
    vector = unreal.Vector(1, 2, 3)
    vector.import_text("(Y=5)")
    if (vector.x, vector.y) != (1, 5):
        raise Miss(f"importing one member gave {vector.export_text()}")
    return "one member changes, and the others stay"


def the_game() -> str:
    if not is_playing():
        raise NotNow("run this again during play")
    world = game_worlds()[0]
    unreal.GameplayStatics.get_time_seconds(world)
    unreal.GameplayStatics.get_player_camera_manager(world, 0).get_camera_location()
    actors = unreal.GameplayStatics.get_all_actors_of_class(world, unreal.Actor.static_class())
    for actor in actors[:1]:
        actor.get_actor_transform()
        actor.get_velocity()
    return f"{len(actors)} actors, {len(list(unreal.ObjectIterator(unreal.PhysicsHandleComponent)))} physics handles"


CHECKS: dict[str, Callable[[], str]] = {
    "Telling whether it plays": lambda: "playing" if is_playing() else "not playing",
    "Listing assets": lambda: f"{len(listed())} assets",
    "Reading a Blueprint": a_blueprint,
    "Trying a value": a_quiet_write,
    "Writing a struct as text": struct_text,
    "The Visibility channel": visibility,
    "Full speed in the background": lambda: f"throttled: {read(performance_settings(), SETTING)}",
    "Compiling and saving": lambda: has(
        "BlueprintEditorLibrary.compile_blueprint", "EditorAssetSubsystem.save_loaded_asset"
    ),
    "Changing a live body": lambda: has(
        "SphereComponent.set_sphere_radius",
        "PrimitiveComponent.set_mass_override_in_kg",
        "PrimitiveComponent.set_linear_damping",
        "PhysicsHandleComponent.set_linear_stiffness",
        "PhysicsHandleComponent.set_interpolation_speed",
        "PhysicsHandleComponent.get_target_location_and_rotation",
    ),
    "Play with several players": lambda: has("EditorLevelLibrary.get_pie_worlds"),
    "Recording a game": the_game,
}


def self_test() -> Json:
    results: list[Json] = []
    for name, check in CHECKS.items():
        try:
            outcome, detail = "works", check()
        except NotNow as reason:
            outcome, detail = "not tried", str(reason)
        except Exception as problem:
            outcome, detail = "fails", str(problem)
        unreal.log(f"Arcbench: {name}: {outcome} ({detail})")
        results.append({"name": name, "outcome": outcome, "detail": detail})
    return results
