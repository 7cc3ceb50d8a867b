"""Worlds, actors and their components."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar, cast

from .objects import Object
from .structs import EnumBase, Rotator, StructBase, Transform, Vector

Part = TypeVar("Part")


class CollisionEnabled(EnumBase):
    NO_COLLISION = 0
    QUERY_ONLY = 1
    PHYSICS_ONLY = 2
    QUERY_AND_PHYSICS = 3


class CollisionChannel(EnumBase):
    ECC_WORLD_DYNAMIC = 1


class CollisionResponseType(EnumBase):
    ECR_OVERLAP = 1
    ECR_BLOCK = 2


class CollisionTraceFlag(EnumBase):
    CTF_USE_DEFAULT = 0
    CTF_USE_COMPLEX_AS_SIMPLE = 3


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
    enabled = CollisionEnabled.QUERY_AND_PHYSICS
    response = CollisionResponseType.ECR_BLOCK
    simulates = False
    # What the physics engine has. Only the setters reach it.
    live: tuple[tuple[str, float], ...] = ()

    def get_collision_enabled(self) -> CollisionEnabled:
        return self.enabled

    def get_collision_response_to_channel(self, channel: CollisionChannel) -> CollisionResponseType:
        return self.response

    def is_simulating_physics(self) -> bool:
        return self.simulates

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


class BoxComponent(PrimitiveComponent):
    pass


class CapsuleComponent(PrimitiveComponent):
    pass


class MeshComponent(PrimitiveComponent):
    pass


class StaticMeshComponent(MeshComponent):
    pass


class InstancedStaticMeshComponent(StaticMeshComponent):
    instances: tuple[Transform, ...] = ()

    def get_instance_count(self) -> int:
        return len(self.instances)

    def get_instance_transform(self, index: int, world_space: bool = False) -> Transform:
        return self.instances[index] if world_space else Transform()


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

    def get_actor_label(self) -> str:
        return self.get_name()

    def get_actor_transform(self) -> Transform:
        if self.is_destroyed:
            raise Exception("Internal Error - ObjectInstance is null!")
        return self.transform

    def get_velocity(self) -> Vector:
        return self.velocity

    def get_actor_bounds(self, only_colliding_components: bool) -> tuple[Vector, Vector]:
        return self.transform.translation, Vector(200, 200, 100)


class Pawn(Actor):
    pass


class LandscapeProxy(Actor):
    height: Callable[[float, float], float | None]
