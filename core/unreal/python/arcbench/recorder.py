"""Follows throws and drags in a game in play."""

from __future__ import annotations

from dataclasses import dataclass, field

import unreal

from .assets import find_asset
from .instances import is_in_play, made_from
from .mailbox import Subject
from .model import Json

# Seconds: the longest recording, and the rest that ends a flight.
LONGEST = 30
REST = 0.5


def xyz(vector: unreal.Vector) -> list[Json]:
    return [round(vector.x, 3), round(vector.y, 3), round(vector.z, 3)]


@dataclass
class Take:
    name: str
    # What is known at its first moment.
    start: dict[str, Json]
    began: float
    latest: float = -1
    moved: float = 0
    tracks: dict[str, list[Json]] = field(default_factory=dict)

    def add(self, now: float, **positions: unreal.Vector) -> None:
        """The editor also ticks while the game is paused."""
        if now == self.latest or now - self.began > LONGEST:
            return
        self.latest = now
        for track, position in positions.items():
            self.tracks.setdefault(track, []).append([round(now - self.began, 6), *xyz(position)])


class Recorder:
    def __init__(self) -> None:
        self.takes: dict[str, Take] = {}
        # Those that were there before recording began, or have come to rest.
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
        actors = {one.get_path_name(): one for one in made_from(blueprint, [world]) if isinstance(one, unreal.Actor)}
        for path, actor in actors.items():
            if self.passed is None or path in self.passed:
                continue
            velocity = actor.get_velocity()
            take = self.takes.setdefault(path, Take(actor.get_name(), {"velocity": xyz(velocity)}, now, moved=now))
            take.add(now, points=actor.get_actor_transform().translation)
            if any(xyz(velocity)):
                take.moved = now
            if now - take.moved > REST or now - take.began > LONGEST:
                self.passed.add(path)
        return set(actors)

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
