"""The simple collision of one mesh or component, in its own frame."""

from __future__ import annotations

from typing import cast

import unreal

from .model import Json, Miss
from .paths import read
from .recorder import xyz


def number(holder: unreal.Object | unreal.StructBase, name: str) -> float:
    return cast(float, holder.get_editor_property(name))


def placed(element: unreal.StructBase, turns: bool = True) -> dict[str, Json]:
    turn = cast(unreal.Rotator, element.get_editor_property("rotation")) if turns else unreal.Rotator()
    center = cast(unreal.Vector, element.get_editor_property("center"))
    return {"center": xyz(center), "rotation": [turn.pitch, turn.yaw, turn.roll]}


def triangles_of(source: unreal.Object, use_complex: bool, sort: str) -> Json:
    if not hasattr(unreal, "GeometryScript_SceneUtils"):
        raise Miss(f"reading {sort} takes the Geometry Script plugin")
    copy = unreal.GeometryScript_SceneUtils.copy_collision_meshes_from_object
    mesh = copy(source, unreal.DynamicMesh(), False, use_complex)[0]
    queries, lists = unreal.GeometryScript_MeshQueries, unreal.GeometryScript_List
    corners = lists.convert_triangle_list_to_array(queries.get_all_triangle_indices(mesh, True)[1])
    vertices = lists.convert_vector_list_to_array(queries.get_all_vertex_positions(mesh, False)[1])
    if not corners:
        raise Miss(f"Geometry Script gave no triangles for {sort}")
    return {
        "type": "triangles",
        "vertices": [part for vertex in vertices for part in xyz(vertex)],
        "corners": [index for one in corners for index in (one.x, one.y, one.z)],
    }


def shapes_of_mesh(mesh: unreal.Object, faults: list[str]) -> list[Json]:
    """What can be read of it. The rest is added to `faults`."""
    body = cast("unreal.Object | None", mesh.get_editor_property("body_setup"))
    if body is None:
        return []

    def elements(name: str) -> list[unreal.StructBase]:
        return list(cast("list[unreal.StructBase]", read(body, ["agg_geom", name])))

    is_complex = body.get_editor_property("collision_trace_flag") == unreal.CollisionTraceFlag.CTF_USE_COMPLEX_AS_SIMPLE
    try:
        if is_complex or elements("convex_elems"):
            return [triangles_of(mesh, is_complex, "complex collision" if is_complex else "a convex hull")]
    except Miss as problem:
        faults.append(str(problem))
        if is_complex:
            return []
    shapes: list[Json] = []
    for box in elements("box_elems"):
        shapes.append({"type": "box", **placed(box), "size": [number(box, axis) for axis in "xyz"]})
    for ball in elements("sphere_elems"):
        shapes.append({"type": "capsule", **placed(ball, False), "radius": number(ball, "radius"), "length": 0})
    for one in elements("sphyl_elems"):
        shapes.append({"type": "capsule", **placed(one), **{key: number(one, key) for key in ("radius", "length")}})
    return shapes


def shape_of_component(component: unreal.PrimitiveComponent) -> Json:
    home: dict[str, Json] = {"center": [0, 0, 0], "rotation": [0, 0, 0]}
    if isinstance(component, unreal.BoxComponent):
        half = cast(unreal.Vector, component.get_editor_property("box_extent"))
        return {"type": "box", **home, "size": [2 * half.x, 2 * half.y, 2 * half.z]}
    if isinstance(component, unreal.SphereComponent):
        return {"type": "capsule", **home, "radius": number(component, "sphere_radius"), "length": 0}
    if isinstance(component, unreal.CapsuleComponent):
        radius, half_height = number(component, "capsule_radius"), number(component, "capsule_half_height")
        return {"type": "capsule", **home, "radius": radius, "length": max(0, 2 * (half_height - radius))}
    return triangles_of(component, False, f"a {component.get_class().get_name()}")
