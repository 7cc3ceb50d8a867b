"""Follows throws and drags in a game in play."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

import unreal

from .assets import find_asset
from .instances import is_in_play, made_from
from .mailbox import Subject
from .model import Json

# Seconds: the longest recording, and the rest that ends a flight.
LONGEST = 30
REST = 0.5
# cm beyond what its speed explains, at which an actor has been put somewhere else.
JUMP = 50


def triple(vector: unreal.Vector) -> tuple[float, float, float]:
    return vector.x, vector.y, vector.z


def xyz(vector: unreal.Vector) -> list[Json]:
    return [round(part, 3) for part in triple(vector)]


@dataclass
class Take:
    name: str
    # What is known at its first moment.
    start: dict[str, Json]
    began: float
    latest: float = -1
    # Of a flight: when it last moved, and its latest position and speed.
    moved: float = 0
    position: tuple[float, float, float] = (0, 0, 0)
    speed: float = 0
    tracks: dict[str, list[Json]] = field(default_factory=dict)

    def add(self, now: float, **positions: unreal.Vector) -> None:
        """The editor also ticks while the game is paused."""
        if now == self.latest or now - self.began > LONGEST:
            return
        self.latest = now
        for track, position in positions.items():
            self.tracks.setdefault(track, []).append([round(now - self.began, 6), *xyz(position)])

    def goes_on(self, now: float, position: unreal.Vector, speed: float) -> bool:
        """Whether this is still the same flight. A pool moves its actors in one jump, and fires them from rest."""
        if math.dist(triple(position), self.position) > 2 * max(speed, self.speed) * (now - self.latest) + JUMP:
            return False
        return self.speed > 0 if speed else now - self.moved <= REST


class Recorder:
    def __init__(self) -> None:
        self.takes: dict[str, Take] = {}
        # Those that were under way before recording began, or have gone on too long.
        self.passed: set[str] | None = None

    def tick(self, subjects: list[Subject], world: unreal.World | None) -> list[Json]:
        """Returns the recordings that have just ended."""
        present: set[str] = set()
        for subject in subjects if world else []:
            blueprint = find_asset(subject["object"])
            if world and isinstance(blueprint, unreal.Blueprint):
                follow = self.follow_drags if subject["moves"] == "drag" else self.follow_flights
                present |= follow(blueprint, world, unreal.GameplayStatics.get_time_seconds(world))
        if not subjects:
            self.passed = None
        else:
            self.passed = present if self.passed is None else self.passed & present
        ended = [self.takes.pop(path) for path in list(self.takes) if path not in present - (self.passed or set())]
        return [{"name": take.name, **take.start, **take.tracks} for take in ended if take.latest > take.began]

    def follow_flights(self, blueprint: unreal.Blueprint, world: unreal.World, now: float) -> set[str]:
        """A flight starts when its actor moves. So one that waits in a pool is recorded each time it is fired."""
        flying: set[str] = set()
        for actor in made_from(blueprint, [world]):
            if not isinstance(actor, unreal.Actor):
                continue
            path, velocity = actor.get_path_name(), actor.get_velocity()
            position, speed = actor.get_actor_transform().translation, round(math.hypot(*triple(velocity)), 3)
            take = self.takes.get(path)
            if not (take.goes_on(now, position, speed) if take else speed):
                continue
            flying.add(path)
            if self.passed is None or path in self.passed:
                continue
            take = self.takes.setdefault(path, Take(actor.get_name(), {"velocity": xyz(velocity)}, now))
            take.add(now, points=position)
            take.position, take.speed = triple(position), speed
            if speed:
                take.moved = now
            if now - take.began > LONGEST:
                self.passed.add(path)
        return flying

    def follow_drags(self, blueprint: unreal.Blueprint, world: unreal.World, now: float) -> set[str]:
        """The hand's own way is recorded too, so that Arcbench can make the same drag."""
        loot = made_from(blueprint, [world])
        held: set[str] = set()
        for handle in filter(is_in_play, unreal.ObjectIterator(unreal.PhysicsHandleComponent)):
            body = handle.get_grabbed_component() if isinstance(handle, unreal.PhysicsHandleComponent) else None
            if not isinstance(handle, unreal.PhysicsHandleComponent) or body is None or body.get_owner() not in loot:
                continue
            path, pose = body.get_path_name(), body.get_world_transform()
            held.add(path)
            if self.passed is None or path in self.passed:
                continue
            turn = pose.rotation
            start: dict[str, Json] = {"rotation": [turn.x, turn.y, turn.z, turn.w]}
            self.takes.setdefault(path, Take(body.get_owner().get_name(), start, now)).add(
                now,
                points=pose.translation,
                aims=handle.get_target_location_and_rotation()[0],
                eyes=unreal.GameplayStatics.get_player_camera_manager(world, 0).get_camera_location(),
            )
        return held
