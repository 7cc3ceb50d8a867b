"""The plugin on the stand-in, with the test in Arcbench's place and in charge of the clock."""

import json
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import unreal
from game import Game, add, blueprint
from unreal import editor

sys.path.append(str(Path(__file__).resolve().parents[2] / "core" / "unreal" / "python"))

from arcbench.link import start
from arcbench.mailbox import PROTOCOL, Mailbox


def number(asset, name, **more):
    return {"object": f"/Game/{asset}", "property": name, "type": "number", **more}


ROUTES = {
    "fuse": number("DA_Frag", "FuseTime"),
    "force": number("DA_Frag", "ThrowForce"),
    "absent": number("DA_Frag", "MaxCount"),
    "bounce": number("BP_Frag", "Bounciness", component="ProjectileMovementComponent"),
    "radius": number("BP_Frag", "SphereRadius", component="SphereComponent"),
    "homing": number(
        "BP_Frag",
        "HomingAccelerationMagnitude",
        component="ProjectileMovementComponent",
        enabledBy="bIsHomingProjectile",
        whenDisabled=0,
    ),
    "mass": number(
        "BP_Loot_Bat", "BodyInstance.MassInKgOverride", component="MeshComponent", enabledBy="bOverrideMass"
    ),
    "stiffness": number("BP_GrabComponent", "LinearStiffness"),
    "follow": number("BP_GrabComponent", "InterpolationSpeed"),
    "reach": number("BP_GrabComponent", "TraceDistance"),
    "elsewhere": number("DA_Frag", "Other.Health"),
}


def wishes(values, turn, **more):
    return {key: {"value": value, "turn": turn, **more} for key, value in values.items()}


class LinkCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(suffix=" é")
        self.addCleanup(scratch.cleanup)
        self.game = Game(scratch.name)
        self.folder = Path(scratch.name) / "Saved" / "Arcbench"
        self.folder.mkdir(parents=True)
        self.now = 1e6
        clock = mock.patch("time.monotonic", lambda: self.now)
        clock.start()
        self.addCleanup(clock.stop)
        editor.meanwhile = self.pass_time
        self.link = start()
        self.post("routes", {"stamp": "a", "routes": ROUTES})
        self.tick()
        self.ask()

    def tearDown(self):
        self.assertEqual([line for line in editor.lines if "Traceback" in line], [])

    def post(self, name, content):
        (self.folder / f"{name}.json").write_text(json.dumps(content))

    def fetch(self, name):
        return json.loads((self.folder / f"{name}.json").read_text())

    def pass_time(self):
        self.now += 0.06

    def tick(self, count=5):
        for _ in range(count):
            self.pass_time()
            editor.tick()

    def send(self, kept=None, turn=0, at=None, record=(), job=None, replaces=(2.5, 0.6, 0), **tried):
        """Unless told otherwise, a save knows the values that the game starts with."""
        kept = wishes(kept or {}, turn, replaces=replaces)
        asked = {"tried": wishes(tried, turn), "kept": kept, "record": record, "job": job}
        # Arcbench's clock has nothing to do with Unreal's.
        at = self.now - 3600 if at is None else at
        self.post("request", {"protocol": PROTOCOL, "at": at, "routes": "a", **asked})

    def ask(self, **request):
        self.send(**request)
        self.tick()

    def told(self, key):
        return self.fetch("report")["fields"][key]

    def job(self, sort):
        self.ask(job={"id": str(self.now), "type": sort})
        answer = self.fetch("answer")
        return answer.get("fault") or answer["value"]

    def restart(self):
        editor.on_shutdown.pop()()
        self.link = start()
        self.tick()

    def fuse(self):
        return self.game.data.properties["fuse_time"]

    def disk(self, name):
        return (editor.folder / f"{name}.uasset").read_text()


class ValuesTest(LinkCase):
    def test_a_tried_value_marks_nothing_and_goes_when_it_is_no_longer_asked_for(self):
        self.ask(fuse=4)
        self.assertEqual(self.told("fuse"), {"value": 4, "tried": {"value": 4, "turn": 0}})
        self.ask(fuse=5)
        self.ask()
        self.assertEqual((self.fuse(), self.game.data.is_dirty, editor.saved, editor.transactions), (2.5, False, [], 0))

    def test_unlinking_silence_and_shutdown_each_put_the_values_and_the_throttle_back(self):
        for end in (lambda: self.ask(fuse=4, at=0), lambda: self.tick(200), editor.on_shutdown[0]):
            self.ask(fuse=4)
            self.assertEqual((self.fuse(), *editor.performance.properties.values()), (4, False))
            end()
            self.assertEqual((self.fuse(), *editor.performance.properties.values()), (2.5, True))
        self.assertEqual((editor.callbacks, (self.folder / "editor.json").exists()), ({}, False))

    def test_a_half_written_request_changes_nothing(self):
        self.ask(fuse=4)
        (self.folder / "request.json").write_text('{"protocol": 1, "at"')
        self.tick()
        self.assertEqual(self.fuse(), 4)

    def test_an_idle_tick_touches_one_file_and_a_burst_applies_only_its_last(self):
        touched = []
        for method in ("read", "write"):
            real = getattr(Mailbox, method)
            spy = mock.patch.object(Mailbox, method, lambda *given, real=real: touched.append(self.now) or real(*given))
            spy.start()
            self.addCleanup(spy.stop)
        self.tick(100)
        self.assertEqual((len(touched), len(set(touched))), (100, 100))
        with mock.patch.object(self.game.data, "set_editor_property", wraps=self.game.data.set_editor_property) as spy:
            for value in range(50):
                self.send(fuse=value)
            self.tick()
        self.assertEqual((spy.call_count, self.fuse()), (1, 49))

    def test_flying_and_new_instances_of_every_player_follow_but_not_a_child_blueprint(self):
        child = blueprint("BP_Plasma", None, unreal.ProjectileMovementComponent("/Game/P:Move", {"bounciness": 1.0}))
        child.parent = self.game.frag
        unreal.enable_plugins("EditorScriptingUtilities")
        self.game.play(2)
        flying, other = self.game.spawn(self.game.frag, 1), self.game.spawn(child)
        self.ask(bounce=0.25, radius=3)
        late = self.game.spawn(self.game.frag)
        self.assertAlmostEqual(late.native[0].properties["bounciness"], 0.6)
        self.tick(1)
        self.assertEqual([one.native[0].properties["bounciness"] for one in (flying, late, other)], [0.25, 0.25, 1])
        self.assertEqual(late.native[1].live, (("sphere_radius", 3),))
        self.ask()
        self.assertEqual([one.native[1].properties["sphere_radius"] for one in (flying, late)], [8, 8])

    def test_a_live_body_and_the_physics_handle_are_set_and_put_back(self):
        self.game.play()
        body, handle = self.game.spawn(self.game.bat).native[0], self.game.pawn().native[1]
        self.ask(mass=4, stiffness=900, follow=10)
        self.assertEqual(dict(body.live), {"override_mass": True, "mass_in_kg_override": 4})
        self.assertEqual(handle.properties, {"linear_stiffness": 900, "interpolation_speed": 5})
        self.ask()
        self.assertEqual(dict(body.live), {"override_mass": False, "mass_in_kg_override": 100})
        self.assertEqual(handle.properties, {"linear_stiffness": 750, "interpolation_speed": 25})
        self.assertEqual(self.told("mass"), {"value": None})

    def test_a_defaults_only_variable_waits_for_the_next_play(self):
        self.game.play()
        self.game.pawn()
        self.ask(reach=400)
        self.assertIn("cannot be edited on instances", self.told("reach")["waits"])
        self.game.stop()
        self.tick()
        self.game.play()
        pawn = self.game.pawn()
        self.tick()
        self.assertEqual((pawn.native[0].properties["Trace Distance"], *self.told("reach")), (400, "value", "tried"))

    def test_a_save_waits_for_play_to_end_outlasts_the_link_and_leaves_tried_values_out(self):
        self.game.play()
        self.ask(kept={"fuse": 4}, force=900)
        self.assertEqual((self.fuse(), editor.saved, "kept" in self.told("fuse")), (4, [], False))
        self.game.stop()
        self.tick()
        self.assertIn("'fuse_time': 4.0, 'throw_force': 1800.0", self.disk("DA_Frag"))
        self.assertEqual(self.told("fuse")["kept"], {"turn": 0, "fault": None})
        self.assertEqual(self.game.data.properties["throw_force"], 900)

        self.game.play()
        self.ask(kept={"bounce": 0.25}, at=0)
        self.game.stop()
        self.tick()
        self.assertIn("'bounciness': 0.25", self.disk("BP_Frag"))
        self.assertEqual(editor.saved, ["DA_Frag", "BP_Frag"])

    def test_a_save_that_fails_says_why_and_can_be_tried_again(self):
        editor.read_only.add("DA_Frag")
        self.ask(kept={"fuse": 4})
        self.assertIn("check it out", self.told("fuse")["kept"]["fault"])
        editor.read_only.clear()
        self.ask(kept={"fuse": 4}, turn=1)
        self.assertEqual((self.told("fuse")["kept"], editor.saved), ({"turn": 1, "fault": None}, ["DA_Frag"]))

    def test_a_tried_value_that_was_saved_in_unreal_is_taken_off_the_disk_again(self):
        self.ask(fuse=4)
        unreal.EditorAssetSubsystem().save_loaded_asset(self.game.data)
        self.ask(at=0)
        self.assertIn("'fuse_time': 2.5", self.disk("DA_Frag"))

    def test_so_it_is_at_the_next_start_if_unreal_quits_first(self):
        self.ask(fuse=4)
        unreal.EditorAssetSubsystem().save_loaded_asset(self.game.data)
        self.send(at=0)
        self.restart()
        self.assertIn("'fuse_time': 2.5", self.disk("DA_Frag"))

    def test_a_save_that_is_asked_for_again_after_a_restart_is_not_made_twice(self):
        self.ask(kept={"fuse": 4})
        self.game.edit("fuse_time", 7.0)
        self.restart()
        self.ask(kept={"fuse": 4})
        self.assertEqual((self.fuse(), self.told("fuse")["kept"]["turn"], editor.saved), (7, 0, ["DA_Frag"]))

    def test_an_error_in_a_tick_is_reported_until_it_is_over(self):
        with mock.patch.object(self.link.ledger, "tick", side_effect=AttributeError("no such API")):
            self.tick()
        self.assertEqual((self.fetch("report")["fault"], "Traceback" in editor.lines.pop()), ("no such API", True))
        self.tick()
        self.assertEqual(self.fetch("report")["fault"], "")

    def test_an_edit_in_unreal_is_reported_and_stands_until_it_is_overwritten(self):
        self.ask(fuse=4)
        self.game.edit("fuse_time", 7.0)
        self.ask(fuse=4)
        self.assertEqual(self.told("fuse")["value"], 7)
        self.ask(fuse=4, turn=1)
        self.assertEqual(self.fuse(), 4)
        self.ask()
        self.assertEqual(self.fuse(), 7)

    def test_only_linked_objects_are_written(self):
        other = self.game.data.properties["other"] = add(unreal.Object("/Game/Boss.Boss", {"health": 9.0}))
        self.ask(elsewhere=1, absent=1, unlisted=1)
        self.assertIn("leads to another asset", self.told("elsewhere")["fault"])
        self.assertIn("no property named MaxCount", self.told("absent")["refusal"])
        self.assertEqual((other.properties["health"], "unlisted" in self.fetch("report")["fields"]), (9, False))

    def test_a_second_editor_waits_for_the_assets_and_then_for_the_first_to_go(self):
        editor.is_loading = True
        second = start()
        self.tick()
        self.assertIsNone(second.has_claim)
        editor.is_loading = False
        self.tick(40)
        self.ask(fuse=4)
        self.assertEqual([self.fetch(name)["editor"] for name in ("report", "second")], [self.link.id, second.id])
        editor.on_shutdown[0]()
        self.tick(20)
        self.ask(fuse=5)
        self.assertEqual((self.fetch("report")["editor"], self.fuse()), (second.id, 5))


class SavesTest(LinkCase):
    def test_a_value_that_is_tried_while_unreal_saves_stays_off_the_disk(self):
        self.send(kept={"fuse": 4})
        editor.meanwhile = lambda: (self.pass_time(), self.send(kept={"fuse": 4}, force=900))
        self.tick()
        self.assertIn("'fuse_time': 4.0, 'throw_force': 1800.0", self.disk("DA_Frag"))
        self.assertEqual(self.game.data.properties["throw_force"], 900)

    def test_a_read_only_asset_is_never_reported_as_saved(self):
        editor.read_only.add("DA_Frag")
        told = []
        editor.meanwhile = lambda: (self.pass_time(), told.append(self.told("fuse").get("kept")))
        self.ask(kept={"fuse": 4})
        self.assertEqual(told, [None] * 3)
        self.assertIn("check it out", self.told("fuse")["kept"]["fault"])

    def test_the_heartbeat_goes_on_during_a_long_save(self):
        beats = set()

        def wait():
            self.now += 20
            beats.add(self.fetch("editor")["at"])

        editor.meanwhile = wait
        self.send(kept={"fuse": 4})
        self.tick(3)
        self.assertEqual(len(beats), 3)

    def test_a_change_in_unreal_outlasts_a_save_that_waits_for_play_to_end(self):
        for turn, (ticks, changed) in enumerate([(0, 7.0), (20, 8.0), (20, 8.0)]):
            self.game.play()
            self.ask(kept={"fuse": 4}, turn=turn, replaces=[self.fuse()])
            self.assertEqual(self.fuse(), 4)
            self.game.edit("fuse_time", changed)
            self.tick(ticks)
            self.game.stop()
            self.tick(10)
            self.assertEqual(self.told("fuse"), {"value": changed, "kept": {"turn": turn, "fault": None}})
        self.assertEqual(editor.saved, [])

    def test_a_save_replaces_only_a_value_that_its_user_knew(self):
        self.game.edit("fuse_time", 7.0)
        self.ask(kept={"fuse": 4}, replaces=[2.5])
        self.assertEqual((self.fuse(), editor.saved), (7, []))
        self.ask(kept={"fuse": 4}, replaces=[7], turn=1)
        self.assertIn("'fuse_time': 4.0", self.disk("DA_Frag"))

    def test_a_value_that_was_seen_being_tried_is_saved_over_what_lay_under_it(self):
        self.ask(fuse=4)
        self.ask(kept={"fuse": 4}, replaces=[])
        self.assertIn("'fuse_time': 4.0", self.disk("DA_Frag"))

    def test_a_save_that_is_owed_from_before_a_restart_yields_to_a_change_since(self):
        self.game.play()
        self.ask(kept={"fuse": 4, "bounce": 0.25})
        editor.on_shutdown.pop()()
        self.game.stop()
        self.game.edit("fuse_time", 7.0)
        start()
        self.tick()
        self.assertEqual((self.fuse(), editor.saved), (7, ["BP_Frag"]))

    def test_homing_turns_its_flag_on_and_off_in_defaults_in_instances_and_on_disk(self):
        def homing(component):
            return [component.properties[name] for name in ("homing_acceleration_magnitude", "is_homing_projectile")]

        self.assertEqual(self.told("homing"), {"value": 0})
        self.game.play()
        flying = self.game.spawn(self.game.frag).native[0]
        for asked, held in [({"homing": 900}, [900, True]), ({"homing": 0}, [0, False]), ({}, [500, False])]:
            self.ask(**asked)
            self.assertEqual([homing(self.game.movement), homing(flying)], [held, held])
        self.game.stop()
        for value, flag in [(900, True), (0, False)]:
            self.ask(kept={"homing": value}, turn=value, replaces=[0, 900])
            self.assertEqual(self.told("homing"), {"value": value, "kept": {"turn": value, "fault": None}})
            self.assertIn(f"'is_homing_projectile': {flag}", self.disk("BP_Frag"))


class ClocksTest(LinkCase):
    def test_a_request_that_a_crash_left_behind_is_not_tried_however_recent_it_looks(self):
        self.send(fuse=4, at=self.now * 1000)
        self.restart()
        self.assertEqual(self.fuse(), 2.5)
        self.ask(fuse=4)
        self.assertEqual(self.fuse(), 4)

    def test_another_editor_keeps_the_link_for_as_long_as_it_renews_it_whatever_its_clock_says(self):
        editor.on_shutdown.pop()()
        self.post("editor", {"editor": "other", "at": 0})
        link = start()
        for beat in range(1, 20):
            self.tick(20)
            self.post("editor", {"editor": "other", "at": beat})
        self.assertIs(link.has_claim, False)
        self.tick(220)
        self.assertIs(link.has_claim, True)


class JobsTest(LinkCase):
    def test_a_throw_is_recorded_once_for_each_game_time_and_one_in_mid_flight_is_not(self):
        self.game.play()
        early = self.game.spawn(self.game.frag)
        early.velocity = unreal.Vector(1800)
        self.ask(record=[{"object": "/Game/BP_Frag", "moves": "flight"}])
        self.game.throw(ticks=10, tick=lambda: self.tick(2))
        early.is_destroyed = True
        self.tick()
        [take] = self.fetch("recordings")["latest"]
        self.assertEqual((take["name"], len(take["points"]), take["points"][0]), ("BP_Frag_C_1", 10, [0, 0, 0, 160]))
        self.assertAlmostEqual(take["velocity"][2], 615.636)

    def test_a_pooled_shot_is_recorded_each_time_it_is_fired(self):
        self.game.play()
        shot, world = self.game.spawn(self.game.frag), editor.worlds[0]

        def move(start, speed, ticks):
            for step in range(ticks):
                shot.transform = unreal.Transform(unreal.Vector(start + speed * step / 60))
                shot.velocity = unreal.Vector(speed)
                self.ask(record=[{"object": "/Game/BP_Frag", "moves": "flight"}])
                world.time += 1 / 60

        move(-9000, 0, 40)
        move(0, 1800, 20)
        move(-9000, 0, 2)
        move(0, 600, 10)
        # Fired again at once, and then left where it stopped.
        move(3000, 1200, 6)
        move(3100, 0, 40)
        takes = [
            (take["velocity"][0], take["points"][0][1], take["points"][-1][1])
            for take in self.fetch("recordings")["latest"]
        ]
        self.assertEqual(takes, [(1800, 0, 570), (600, 0, 90), (1200, 3000, 3100)])

    def test_a_drag_is_recorded_with_its_hand_until_play_ends(self):
        self.game.play()
        bat, handle, world = self.game.spawn(self.game.bat), self.game.pawn().native[1], editor.worlds[0]
        self.ask(record=[{"object": "/Game/BP_Loot_Bat", "moves": "drag"}])
        handle.grabbed = bat.native[0]
        for step in range(3):
            handle.target, world.time = unreal.Vector(10 * step), 5 + step / 2
            self.tick(1)
        self.game.stop()
        self.tick()
        [take] = self.fetch("recordings")["latest"]
        self.assertEqual((take["aims"][2], take["rotation"], len(take["eyes"])), ([1, 20, 0, 0], [0, 0, 0, 1], 3))

    def test_the_self_test_names_the_missing_plugin_and_changes_no_asset(self):
        def outcomes(wanted):
            return [one["name"] for one in self.job("selfTest") if one["outcome"] == wanted]

        self.assertEqual(outcomes("fails"), ["Play with several players"])
        self.assertEqual(outcomes("not tried"), ["Recording a game"])
        unreal.enable_plugins("EditorScriptingUtilities")
        self.game.play()
        self.game.pawn()
        self.assertEqual((outcomes("fails"), outcomes("not tried")), ([], []))
        self.assertEqual((editor.saved, editor.transactions, self.game.movement.is_dirty), ([], 0, False))
