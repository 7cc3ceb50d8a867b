"""The objects of a game in play that were made from a linked Blueprint."""

from __future__ import annotations

from typing import cast

import unreal

from .fields import Property
from .model import Json
from .paths import plain, read, write

# The grab component copies these into a physics handle, once.
HANDLE_SETTERS = {
    "linearstiffness": "set_linear_stiffness",
    "lineardamping": "set_linear_damping",
    "angularstiffness": "set_angular_stiffness",
    "angulardamping": "set_angular_damping",
}


def game_worlds() -> list[unreal.World]:
    """One for each player. Listing them takes a plugin, without which there is only the first."""
    if hasattr(unreal, "EditorLevelLibrary"):
        return list(unreal.EditorLevelLibrary.get_pie_worlds(True))
    world = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem).get_game_world()
    return [world] if world else []


def is_in_play(candidate: unreal.Object) -> bool:
    return unreal.SystemLibrary.is_valid(candidate) and "UEDPIE_" in candidate.get_path_name()


def made_from(blueprint: unreal.Blueprint, worlds: list[unreal.World]) -> list[unreal.Object]:
    """A child Blueprint is another asset, with values of its own."""
    made = blueprint.generated_class()
    found: list[unreal.Object] = (
        [actor for world in worlds for actor in unreal.GameplayStatics.get_all_actors_of_class(world, made)]
        if isinstance(unreal.get_default_object(made), unreal.Actor)
        else list(unreal.ObjectIterator(made))
    )
    return [one for one in found if is_in_play(one) and one.get_class() == made]


def counterpart(found: Property, instance: unreal.Object) -> unreal.Object | None:
    """What stands in an instance for the property's owner."""
    if found.component is None or not isinstance(instance, unreal.Actor):
        return instance
    alike = instance.get_components_by_class(type(cast(unreal.ActorComponent, found.owner)))
    names = (found.component, found.owner.get_name())
    return next((one for one in alike if one.get_name() in names), alike[0] if len(alike) == 1 else None)


def patch(found: Property, owner: unreal.Object, value: Json, enabled: bool) -> None:
    """A body that is already simulating takes a new value only through its own setters."""
    name, number = plain(found.steps[-1]), cast(float, value)
    is_body = isinstance(owner, unreal.PrimitiveComponent) and plain(found.steps[0]) == "bodyinstance"
    if isinstance(owner, unreal.SphereComponent) and name == "sphereradius":
        owner.set_sphere_radius(number)
    elif is_body and name == "massinkgoverride":
        cast(unreal.PrimitiveComponent, owner).set_mass_override_in_kg("None", number, enabled)
    elif is_body and name in ("lineardamping", "angulardamping"):
        getattr(owner, HANDLE_SETTERS[name])(number)
    else:
        before = read(owner, found.steps)
        write(owner, found.steps, found.convert(value), quietly=True)
        if found.flag:
            write(owner, found.flag, enabled, quietly=True)
        if found.component is None and isinstance(owner, unreal.ActorComponent):
            patch_handles(owner.get_owner(), name, cast(float, before), number)


def patch_handles(pawn: unreal.Actor, name: str, before: float, value: float) -> None:
    for handle in pawn.get_components_by_class(unreal.PhysicsHandleComponent):
        if name in HANDLE_SETTERS:
            getattr(handle, HANDLE_SETTERS[name])(value)
        elif name == "interpolationspeed" and before > 0:
            # The game has scaled it by the mass of what is held.
            scaled = cast(float, handle.get_editor_property("interpolation_speed"))
            handle.set_interpolation_speed(scaled * value / before)
