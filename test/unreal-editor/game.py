"""A small game on the stand-in. Run with an Unreal project's folder, it is an editor that takes orders on its input."""

import json
import math
import queue
import runpy
import sys
import threading
import time
from pathlib import Path

import unreal
from unreal import editor


def add(asset):
    editor.assets[asset.path.split(".")[0]] = asset
    return asset


def blueprint(name, defaults=None, *components, base=unreal.Actor, defaults_only=()):
    return add(
        unreal.Blueprint(f"/Game/{name}.{name}", base(f"/Game/{name}.Default", defaults, defaults_only), *components)
    )


class Game:
    def __init__(self, folder):
        editor.reset(Path(folder))
        unreal.enable_plugins()
        values = {"fuse_time": 2.5, "throw_force": 1800.0, "base_damage": 100.0}
        self.data = add(unreal.Object("/Game/DA_Frag.DA_Frag", values))
        flight = {"bounciness": 0.6, "friction": 0.2, "projectile_gravity_scale": 1.0}
        flight |= {"homing_acceleration_magnitude": 500.0, "is_homing_projectile": False}
        self.movement = unreal.ProjectileMovementComponent("/Game/BP_Frag:Move", flight)
        sphere = unreal.SphereComponent("/Game/BP_Frag:Collision", {"sphere_radius": 8.0})
        self.frag = blueprint("BP_Frag", None, self.movement, sphere)
        body = unreal.StructBase({"mass_in_kg_override": 100.0, "override_mass": False, "linear_damping": 0.01})
        self.bat = blueprint(
            "BP_Loot_Bat", None, unreal.MeshComponent("/Game/BP_Loot_Bat:Mesh", {"body_instance": body})
        )
        hand = {"Linear Stiffness": 750.0, "Interpolation Speed": 50.0, "Trace Distance": 250.0}
        self.hand = blueprint("BP_GrabComponent", hand, base=unreal.ActorComponent, defaults_only=("Trace Distance",))

    def play(self, players=1):
        editor.worlds = [unreal.World(f"/Game/UEDPIE_{player}_Yard.Yard") for player in range(players)]

    def stop(self):
        editor.worlds = []

    def spawn(self, made, player=0):
        return made.spawn(editor.worlds[player])

    def pawn(self):
        """The grab component makes its handle at the start, from its own values."""
        handle = {"linear_stiffness": 750.0, "interpolation_speed": 25.0}
        pawn = unreal.Pawn(f"{editor.worlds[0].path}:Pawn")
        pawn.attach(self.spawn(self.hand), unreal.PhysicsHandleComponent(f"{pawn.path}.Handle", handle))
        editor.worlds[0].actors.append(pawn)
        return pawn

    def throw(self, gravity=1.0, ticks=45, tick=editor.tick):
        """An exact parabola in the open air, under a gravity that no property tells of."""
        world, grenade = editor.worlds[0], self.spawn(self.frag)
        forward, up = (1800 * part(math.radians(20)) for part in (math.cos, math.sin))
        for step in range(ticks):
            t = step / 60
            grenade.transform = unreal.Transform(unreal.Vector(forward * t, 0, 160 + up * t - 490 * gravity * t * t))
            grenade.velocity = unreal.Vector(forward, 0, up - 980 * gravity * t)
            tick()
            world.time += 1 / 60
        grenade.is_destroyed = True

    def pause(self):
        """The plugin does not tick while assets load."""
        editor.is_loading = True

    def resume(self):
        editor.is_loading = False

    def launch(self):
        self.spawn(self.frag)

    def edit(self, name, value):
        self.data.properties[name] = float(value)

    def look(self):
        flying = [actor for world in editor.worlds for actor in world.actors if actor.made_by is self.frag.generated]
        return {
            "data": self.data.properties,
            "defaults": self.movement.properties,
            "flying": [actor.native[0].properties for actor in flying if not actor.is_destroyed],
            "saved": editor.saved,
            "log": editor.lines,
        }


def main(folder):
    game = Game(folder)
    scripts = Path(folder) / "Plugins" / "Arcbench" / "Content" / "Python"
    sys.path.append(str(scripts))
    runpy.run_path(str(scripts / "init_unreal.py"))
    orders = queue.Queue()
    threading.Thread(target=lambda: [*map(orders.put, sys.stdin), orders.put(None)], daemon=True).start()
    while True:
        editor.tick()
        time.sleep(1 / 60)
        if not orders.empty():
            line = orders.get()
            if line is None:
                break
            name, *arguments = json.loads(line)
            print(json.dumps(getattr(game, name)(*arguments)), flush=True)
    for callback in editor.on_shutdown:
        callback()


if __name__ == "__main__":
    main(sys.argv[1])
