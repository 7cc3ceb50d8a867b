"""Worlds, actors and their components."""

from __future__ import annotations

from typing import TypeVar, cast

from .objects import Object
from .structs import Rotator, StructBase, Transform, Vector

Part = TypeVar("Part")


class World(Object):
    def __init__(self, path: str) -> None:
        super().__init__(path)
        self.time = 0.0
        self.actors: list[Actor] = []
        self.eye = Vector()

    def get_camera_location(self) -> Vector:
        return self.eye


class ActorComponent(Object):
    owner: Actor

    def get_owner(self) -> Actor:
        return self.owner


class ProjectileMovementComponent(ActorComponent):
    pass


class PrimitiveComponent(ActorComponent):
    # What the physics engine has. Only the setters reach it.
    live: tuple[tuple[str, float], ...] = ()

    def get_world_transform(self) -> Transform:
        return self.owner.transform

    def set_body(self, name: str, value: float) -> None:
        cast(StructBase, self.properties["body_instance"]).properties[name] = value
        self.live += ((name, value),)

    def set_mass_override_in_kg(self, bone_name: str, mass_in_kg: float, override_mass: bool) -> None:
        self.set_body("override_mass", override_mass)
        self.set_body("mass_in_kg_override", mass_in_kg)

    def set_linear_damping(self, damping: float) -> None:
        self.set_body("linear_damping", damping)

    def set_angular_damping(self, damping: float) -> None:
        self.set_body("angular_damping", damping)


class SphereComponent(PrimitiveComponent):
    def set_sphere_radius(self, radius: float) -> None:
        self.properties["sphere_radius"] = radius
        self.live += (("sphere_radius", radius),)


class MeshComponent(PrimitiveComponent):
    pass


class PhysicsHandleComponent(ActorComponent):
    grabbed: PrimitiveComponent | None = None
    target = Vector()

    def get_grabbed_component(self) -> PrimitiveComponent | None:
        return self.grabbed

    def get_target_location_and_rotation(self) -> tuple[Vector, Rotator]:
        return self.target, Rotator()

    def set_linear_stiffness(self, value: float) -> None:
        self.properties["linear_stiffness"] = value

    def set_interpolation_speed(self, value: float) -> None:
        self.properties["interpolation_speed"] = value


class Actor(Object):
    native: tuple[ActorComponent, ...] = ()
    transform = Transform()
    velocity = Vector()

    def attach(self, *components: ActorComponent) -> Actor:
        for component in components:
            component.owner = self
        self.native += components
        return self

    def get_components_by_class(self, component_class: type[Part]) -> list[Part]:
        return [component for component in self.native if isinstance(component, component_class)]

    def get_actor_transform(self) -> Transform:
        if self.is_destroyed:
            raise Exception("Internal Error - ObjectInstance is null!")
        return self.transform

    def get_velocity(self) -> Vector:
        return self.velocity


class Pawn(Actor):
    pass
