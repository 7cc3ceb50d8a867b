"""What stops a projectile in the level that is open."""

from __future__ import annotations

import math
from typing import cast

import unreal

from .editor import is_playing
from .model import Json, Miss
from .recorder import xyz
from .shapes import shape_of_component, shapes_of_mesh

# A landscape is sampled every metre, or less finely if that would take more cells along a side.
LANDSCAPE_STEP = 100
LANDSCAPE_CELLS = 128


def blocks(component: unreal.PrimitiveComponent) -> bool:
    modes = unreal.CollisionEnabled
    return (
        component.get_collision_enabled() in (modes.QUERY_ONLY, modes.QUERY_AND_PHYSICS)
        and component.get_collision_response_to_channel(unreal.CollisionChannel.ECC_WORLD_DYNAMIC)
        == unreal.CollisionResponseType.ECR_BLOCK
    )


def visibility() -> unreal.EnumBase:
    channels = unreal.TraceTypeQuery
    return cast(unreal.EnumBase, getattr(channels, "ECC_VISIBILITY", None) or channels.TRACE_TYPE_QUERY1)


def height_field(landscape: unreal.Actor, world: unreal.World, others: list[unreal.Actor]) -> Json:
    center, half = landscape.get_actor_bounds(True)
    across, along = (min(LANDSCAPE_CELLS, max(1, math.ceil(2 * size / LANDSCAPE_STEP))) for size in (half.x, half.y))
    hits: dict[tuple[int, int], unreal.Vector] = {}
    for i in range(across + 1):
        for j in range(along + 1):
            # A trace down the very edge may miss.
            x = center.x + (half.x - 0.1) * (2 * i / across - 1)
            y = center.y + (half.y - 0.1) * (2 * j / along - 1)
            top, bottom = (unreal.Vector(x, y, center.z + side * (half.z + 100)) for side in (1, -1))
            hit = unreal.SystemLibrary.line_trace_single(
                world, top, bottom, visibility(), False, others, unreal.DrawDebugTrace.NONE
            )
            if hit:
                hits[i, j] = cast(unreal.Vector, hit.to_tuple()[5])
    index = {cell: place for place, cell in enumerate(hits)}
    quads = ([(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)] for i, j in hits)
    return {
        "type": "triangles",
        "vertices": [part for hit in hits.values() for part in xyz(hit)],
        "corners": [index[quad[k]] for quad in quads if all(one in index for one in quad) for k in (0, 1, 2, 0, 2, 3)],
    }


class Level:
    """Each mesh is read once, however often it is placed."""

    def __init__(self) -> None:
        self.shapes: dict[str, Json] = {}
        self.faults: dict[str, list[str]] = {}
        self.placements: list[Json] = []
        self.unread: list[Json] = []

    def place(self, name: str, key: str, transform: unreal.Transform) -> None:
        turn, scale = transform.rotation, transform.scale3d
        self.placements.append(
            {
                "name": name,
                "shapes": key,
                "position": xyz(transform.translation),
                "rotation": [turn.x, turn.y, turn.z, turn.w],
                "scale": [scale.x, scale.y, scale.z],
            }
        )

    def add(self, name: str, component: unreal.PrimitiveComponent) -> None:
        if component.is_simulating_physics():
            raise Miss("it simulates physics, so it is no part of the level")
        if not isinstance(component, unreal.StaticMeshComponent):
            self.shapes[component.get_path_name()] = [shape_of_component(component)]
            self.place(name, component.get_path_name(), component.get_world_transform())
            return
        mesh = cast("unreal.Object | None", component.get_editor_property("static_mesh"))
        if mesh is None:
            return
        key = mesh.get_path_name()
        if key not in self.shapes:
            self.shapes[key] = shapes_of_mesh(mesh, self.faults.setdefault(key, []))
        self.unread += [{"name": name, "why": why} for why in self.faults[key]]
        if isinstance(component, unreal.InstancedStaticMeshComponent):
            for index in range(component.get_instance_count()):
                self.place(name, key, component.get_instance_transform(index, True))
        else:
            self.place(name, key, component.get_world_transform())


def pull_level() -> Json:
    if is_playing():
        raise Miss("The level can be read only while Unreal is not playing.")
    world = unreal.get_editor_subsystem(unreal.UnrealEditorSubsystem).get_editor_world()
    if world is None:
        raise Miss("No level is open in Unreal.")
    actors = list(unreal.get_editor_subsystem(unreal.EditorActorSubsystem).get_all_level_actors())
    level = Level()
    for actor in actors:
        name = actor.get_actor_label()
        solid = [one for one in actor.get_components_by_class(unreal.PrimitiveComponent) if blocks(one)]
        if isinstance(actor, unreal.LandscapeProxy) and solid:
            others = [other for other in actors if other != actor]
            level.shapes[actor.get_path_name()] = [height_field(actor, world, others)]
            level.place(name, actor.get_path_name(), unreal.Transform())
            continue
        for component in [] if isinstance(actor, unreal.Pawn) else solid:
            try:
                level.add(name, component)
            except Exception as problem:
                level.unread.append({"name": name, "why": str(problem)})
    return {"name": world.get_name(), "shapes": level.shapes, "placements": level.placements, "unread": level.unread}
