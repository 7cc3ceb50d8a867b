"""The exported script, run as the editor runs it, between the built command line and the stand-in."""

import json
import runpy
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import unreal
from game import add, blueprint

CLI = Path(__file__).resolve().parents[2] / "dist" / "cli" / "arcbench.mjs"
FRAG_LINKS = {"DataAsset": "/Script/Game.GrenadeData'/Game/DA_Frag.DA_Frag'", "ProjectileBlueprint": "/Game/BP_Frag"}


class Pattern(unreal.EnumBase):
    FAN = 0
    RANDOM_CONE = 1


class ActorSweepTask(unreal.Object):
    pass


class ScriptCase(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(suffix=" é")
        self.addCleanup(scratch.cleanup)
        self.project = Path(scratch.name)
        unreal.editor.reset(self.project)
        self.data = add(
            unreal.Object(
                "/Game/DA_Frag.DA_Frag",
                {
                    "fuse_time": 2.5,
                    "throw_force": 1500.0,
                    "damage_self": True,
                    "max_count": 4,
                    "projectile_class": None,
                    "explosion_cue_tag": unreal.GameplayTag(),
                },
            )
        )
        self.movement = unreal.ProjectileMovementComponent("/Game/BP_Frag:Move", {"bounciness": 0.6})
        self.sphere = unreal.SphereComponent("/Game/BP_Frag:Collision", {"sphere_radius": 8.0})
        self.projectile = blueprint("BP_Frag", None, self.movement)
        self.projectile.generated.defaults.native = (self.sphere,)

    def asset(self, name, kind, values, links):
        body = {"format": 1, "kind": kind, "values": values, "unreal": links}
        (self.project / f"{name}.json").write_text(json.dumps(body), encoding="utf-8")

    def frag(self, **values):
        self.asset("Frag", "grenade", values, FRAG_LINKS)

    def name(self, kind, **names):
        (self.project / "arcbench.settings.json").write_text(json.dumps({"names": {kind: names}}))

    def arcbench(self, command, *arguments):
        subprocess.run(["node", CLI, command, self.project, *arguments], check=True, capture_output=True)

    def sync(self, *arguments):
        self.arcbench("export", "--as", "unreal-python", "--out", self.project / "Out")
        unreal.editor.lines.clear()
        script = str(self.project / "Out" / "arcbench_sync.py")
        with mock.patch.object(sys, "argv", [script, *arguments]):
            runpy.run_path(script, run_name="__main__")
        return "\n".join(unreal.editor.lines)


class SyncTest(ScriptCase):
    def test_applies_what_is_set_to_each_owner_in_one_transaction(self):
        self.frag(FuseTime=3, bDamageSelf=False, MaxCount=6, Bounciness=0.25, CollisionRadius=4)
        self.assertIn("Changed 5 values. Missed: 0", self.sync())
        written = [self.data.properties[name] for name in ("fuse_time", "damage_self", "max_count", "throw_force")]
        self.assertEqual(written, [3, False, 6, 1500])
        self.assertEqual((self.movement.properties["bounciness"], self.sphere.properties["sphere_radius"]), (0.25, 4))
        self.assertEqual((unreal.editor.transactions, unreal.editor.saved), (1, ["DA_Frag", "BP_Frag"]))

    def test_a_dry_run_lists_the_changes_and_makes_none(self):
        self.frag(FuseTime=3)
        self.assertIn("Frag.FuseTime: 2.5 to 3", self.sync("--dry-run"))
        self.assertEqual((self.data.properties["fuse_time"], unreal.editor.saved), (2.5, []))

    def test_a_float_that_the_game_already_holds_is_no_change(self):
        self.frag(Bounciness=0.6)
        self.assertIn("Changed 0 values", self.sync())
        self.assertEqual((unreal.editor.transactions, unreal.editor.saved), (0, []))

    def test_every_miss_is_listed_and_the_rest_applied(self):
        self.frag(FuseTime=3, BaseDamage=9, bStickOnHit=True, GrenadeIcon="/Game/Gone", ExplosionCueTag="No.Such")
        self.asset("Loose", "grenade", {"FuseTime": 1}, {})
        unreal.editor.read_only.add("DA_Frag")
        log = self.sync()
        for expected in (
            "missed Frag.BaseDamage: there is no property named BaseDamage. Correct it in its class, or under Property",
            "not among the project's gameplay tags",
            "missed Loose.FuseTime: The asset does not record its Data Asset. Fill that in under In Unreal",
            "set by hand Frag.bStickOnHit = true",
            "could not be saved: check it out",
        ):
            self.assertIn(expected, log)
        self.assertEqual(self.data.properties["fuse_time"], 3)

    def test_a_value_that_does_not_stay_is_caught_by_the_read_back(self):
        self.frag(Bounciness=0.1)
        self.projectile.on_compile = lambda: self.movement.properties.update(bounciness=0.5)
        self.assertIn("0.1 was written, but 0.5 was read back", self.sync())

    def test_two_assets_that_disagree_about_one_property_change_nothing(self):
        self.frag(Bounciness=0.1)
        self.asset("Smoke", "grenade", {"Bounciness": 0.2}, FRAG_LINKS)
        self.assertIn("Frag.Bounciness gives the same property another value", self.sync())
        self.assertAlmostEqual(self.movement.properties["bounciness"], 0.6)

    def test_tags_and_classes(self):
        unreal.editor.tags.add("Cue.Boom")
        self.frag(ExplosionCueTag="Cue.Boom", ProjectileClass="/Script/Engine.Blueprint'/Game/BP_Frag.BP_Frag'")
        self.assertIn("Changed 2 values. Missed: 0", self.sync())
        self.assertEqual(self.data.properties["explosion_cue_tag"].names, ["Cue.Boom"])
        self.assertIs(self.data.properties["projectile_class"], self.projectile.generated)

    def test_blueprint_variables_structs_and_rotators(self):
        body = unreal.StructBase({"mass_in_kg_override": 100.0, "override_mass": False})
        mesh = unreal.MeshComponent("/Game/BP_Bat:Mesh", {"body_instance": body})
        bat = blueprint("BP_Bat", {"Upright Offset": unreal.Rotator()}, mesh)
        values = {"MassKg": 100, "UprightOffset": {"Pitch": -90, "Yaw": 10, "Roll": 20}}
        self.asset("Bat", "grabbable", values, {"LootBlueprint": "/Game/BP_Bat"})
        self.assertIn("Changed 2 values. Missed: 0", self.sync())
        turn = bat.generated.defaults.properties["Upright Offset"]
        self.assertEqual((turn.pitch, turn.yaw, turn.roll), (-90, 10, 20))
        self.assertTrue(mesh.properties["body_instance"].properties["override_mass"])

    def test_a_named_struct_an_enum_and_a_task_in_an_array(self):
        ability = blueprint(
            "GA", {"My Volley": unreal.StructBase({"pattern": Pattern.FAN}, ("pattern",)), "Shot Speed": 1.0}
        )
        sweep = ActorSweepTask("/Game/TP:Task", {"radius": 1.0})
        tasks = unreal.StructBase({"tasks": unreal.Array(unreal.Object("/Game/TP:Filter"), sweep)})
        add(unreal.Object("/Game/TP.TP", {"targeting_task_set": tasks}))
        self.asset("Shot", "volley", {"Pattern": "RandomCone"}, {"Ability": "/Game/GA", "PatternVariable": "My Volley"})
        links = {"Ability": "/Game/GA", "TargetingPreset": "/Game/TP"}
        self.asset("Bolt", "projectile", {"SweepRadius": 12, "Speed": 900, "MaxRange": 5}, links)
        self.name("projectile", Speed="Shot Speed")
        self.assertIn("Changed 3 values. Missed: 0. To set by hand: 1", self.sync())
        defaults = ability.generated.defaults.properties
        self.assertEqual(
            (defaults["My Volley"].properties["pattern"], defaults["Shot Speed"], sweep.properties["radius"]),
            (Pattern.RANDOM_CONE, 900, 12),
        )

    def test_a_transform_and_a_bare_class_name_go_there_and_back(self):
        overlay = blueprint("ABP_Torch")
        torch = add(unreal.Object("/Game/DA.DA", {"Attach Offset TP": unreal.Transform(), "Overlay Pose TP": None}))
        offset = {"Translation": {"X": 1, "Y": 2, "Z": 3}, "Rotation": {"Pitch": 30, "Yaw": 0, "Roll": 0}}
        values = {"AttachOffsetTP": offset, "OverlayPoseTP": "ABP_Torch"}
        self.asset("Torch", "equipment", values, {"DataAsset": "/Game/DA"})
        self.assertIn("Changed 2 values. Missed: 0", self.sync())
        self.assertAlmostEqual(torch.properties["Attach Offset TP"].rotation.y, -0.258819, places=6)
        self.assertIs(torch.properties["Overlay Pose TP"], overlay.generated)
        self.sync("--pull")
        self.arcbench("import", self.project / "Out" / "arcbench_pulled.json")
        pulled = json.loads((self.project / "Torch.json").read_text())["values"]
        self.assertEqual(pulled, {"AttachOffsetTP": offset, "OverlayPoseTP": "/Game/ABP_Torch.ABP_Torch_C"})

    def test_a_tag_container_and_a_trigger_in_an_array(self):
        unreal.editor.tags.update(["A.B", "C"])
        trigger = unreal.StructBase({"trigger_tag": unreal.GameplayTag()}, ("trigger_tag",))
        defaults = {"ability_tags": unreal.GameplayTagContainer(), "ability_triggers": unreal.Array(trigger)}
        ability = blueprint("GA", defaults)
        values = {"TPAbilityTags": ["A.B", "C"], "TPTriggerTag": "A.B"}
        self.asset("Gun", "weapon-equip", values, {"TPAbility": "/Game/GA"})
        self.assertIn("Changed 2 values. Missed: 0", self.sync())
        written = ability.generated.defaults.properties
        self.assertEqual(written["ability_tags"].names, ["A.B", "C"])
        self.assertEqual(written["ability_triggers"].items[0].properties["trigger_tag"].names, ["A.B"])

    def test_a_curve_goes_to_the_game_and_comes_back_with_its_interpolation(self):
        self.data.properties["falloff"] = unreal.RuntimeFloatCurve()
        keys = [[0, 0], [0.5, 0.8, {"mode": "cubic", "arrive": 0, "leave": -1.5}], [1, 0.1, {"mode": "constant"}]]
        self.frag(FalloffCurve=keys)
        self.name("grenade", FalloffCurve="Falloff")
        self.assertIn("Frag.FalloffCurve: (no keys) to (0: 0, 0.5: 0.8, 1: 0.1)", self.sync())
        self.assertIn("Keys=((),(InterpMode=RCIM_Cubic,", self.data.properties["falloff"].text)
        self.sync("--pull")
        self.frag()
        self.arcbench("import", self.project / "Out" / "arcbench_pulled.json")
        self.assertEqual(json.loads((self.project / "Frag.json").read_text())["values"]["FalloffCurve"], keys)

    def test_a_curve_of_the_same_shape_keeps_the_games_automatic_tangents(self):
        curve = self.data.properties["falloff"] = unreal.RuntimeFloatCurve()
        curve.import_text("(EditorCurveData=(Keys=((InterpMode=RCIM_Cubic,Value=1),(Time=1,LeaveTangent=2))))")
        self.frag(FalloffCurve=[[0, 1, {"mode": "cubic"}], [1, 0]])
        self.name("grenade", FalloffCurve="Falloff")
        self.assertIn("Changed 0 values. Missed: 0", self.sync())

    def test_of_two_spheres_the_project_names_one(self):
        self.projectile.components += (unreal.SphereComponent("/Game/BP_Frag:Blast", {"sphere_radius": 500.0}),)
        self.frag(CollisionRadius=4)
        self.assertIn("Blast.SphereRadius or Collision.SphereRadius", self.sync())
        self.name("grenade", CollisionRadius="Collision.SphereRadius")
        self.sync()
        self.assertEqual(self.sphere.properties["sphere_radius"], 4)

    def test_a_pull_imports_and_then_leaves_nothing_to_apply_or_to_import(self):
        self.frag(FuseTime=9)
        self.sync("--pull")
        pulled = self.project / "Out" / "arcbench_pulled.json"
        self.arcbench("import", pulled)
        text = (self.project / "Frag.json").read_text(encoding="utf-8")
        values = json.loads(text)["values"]
        self.assertEqual([values[key] for key in ("FuseTime", "Bounciness", "CollisionRadius")], [2.5, 0.6, 8])
        self.assertNotIn("Friction", values)
        self.assertIn("Changed 0 values. Missed: 0", self.sync())
        self.arcbench("import", pulled)
        self.assertEqual((self.project / "Frag.json").read_text(encoding="utf-8"), text)

    def test_text_that_looks_like_code_stays_text(self):
        text = '"""); raise SystemExit("\\n'
        hand = blueprint("BP_Grab", {"Trace Channel": "Visibility"})
        self.asset("Hand'); 1#", "grab-handle", {"TraceChannel": text}, {"GrabComponent": "/Game/BP_Grab"})
        self.sync()
        self.assertEqual(hand.generated.defaults.properties["Trace Channel"], text)

    def test_during_play_it_writes_at_once_and_saves_afterwards(self):
        self.frag(FuseTime=3, Bounciness=0.25)
        unreal.editor.worlds = [unreal.World("/Game/UEDPIE_0_Yard.Yard")]
        self.assertNotIn("missed", self.sync())
        unreal.editor.tick()
        self.assertEqual((self.data.properties["fuse_time"], unreal.editor.saved), (3, []))
        unreal.editor.worlds = []
        unreal.editor.tick()
        self.assertEqual((unreal.editor.saved, unreal.editor.callbacks), (["DA_Frag", "BP_Frag"], {}))
        self.assertIn("Changed 2 values. Missed: 0", unreal.editor.lines[-1])

    def test_a_quoted_native_class_and_an_asset_that_has_moved(self):
        self.data.properties["damage_effect"] = None
        self.frag(DamageEffect="/Script/CoreUObject.Class'/Script/Game.Burn'", ProjectileClass="/Game/Old/BP_Frag")
        self.assertIn("Changed 2 values. Missed: 0", self.sync())
        self.assertEqual(self.data.properties["damage_effect"].path, "/Script/Game.Burn")
        self.assertIs(self.data.properties["projectile_class"], self.projectile.generated)

    def test_the_visibility_channel_of_older_and_newer_engines_and_an_enum_that_python_cannot_have(self):
        newer = unreal.EnumBase("Channel", ["ECC_VISIBILITY", "ECC_CAMERA"])
        self.asset("Hand", "grab-handle", {"TraceChannel": "Visibility"}, {"GrabComponent": "/Game/BP_Grab"})
        for visibility, camera in (unreal.TraceTypeQuery, newer):
            hand = blueprint("BP_Grab", {"Trace Channel": camera})
            self.assertIn('"Camera" to "Visibility"', self.sync())
            self.assertIs(hand.generated.defaults.properties["Trace Channel"], visibility)
        blueprint("BP_Grab", {"Trace Channel": unreal.NotBlueprintType()})
        self.assertIn("TraceChannel is there, but cannot be read: PythonizeProperty", self.sync())

    def test_a_channel_may_be_given_by_its_number_and_a_games_own_is_pulled_as_a_table_writes_it(self):
        newer = unreal.EnumBase("Channel", ["ECC_VISIBILITY", "ECC_CAMERA"])
        self.asset("Hand", "grab-handle", {"TraceChannel": "TraceTypeQuery1"}, {"GrabComponent": "/Game/BP_Grab"})
        hand = blueprint("BP_Grab", {"Trace Channel": newer.ECC_CAMERA})
        self.sync()
        self.assertIs(hand.generated.defaults.properties["Trace Channel"], newer.ECC_VISIBILITY)
        blueprint("BP_Grab", {"Trace Channel": unreal.EnumBase("Channel", ["TRACE_TYPE_QUERY3"]).TRACE_TYPE_QUERY3})
        self.assertEqual(self.pulled(), {"TraceChannel": "TraceTypeQuery3"})

    def pulled(self):
        self.sync("--pull")
        return json.loads((self.project / "Out" / "arcbench_pulled.json").read_bytes())["pulled"][0]["values"]

    def test_homing_is_zero_while_its_flag_is_off_and_writing_it_sets_the_flag(self):
        self.movement.properties = {"homing_acceleration_magnitude": 500.0, "is_homing_projectile": False}
        self.asset("Missile", "projectile", {}, {"ProjectileBlueprint": "/Game/BP_Frag"})
        self.assertEqual(self.pulled()["HomingAccelerationMagnitude"], 0)
        for value, flag in [(500, True), (0, False)]:
            values = {"HomingAccelerationMagnitude": value}
            self.asset("Missile", "projectile", values, {"ProjectileBlueprint": "/Game/BP_Frag"})
            self.assertIn("Changed 1 values. Missed: 0", self.sync())
            self.assertEqual(list(self.movement.properties.values()), [value, flag])

    def test_a_property_may_be_named_in_any_alphabet(self):
        self.data.properties |= {"Größe": 1.0, "Maß Änderung": 1.0, "Время Запала": 1.0, "伤害": 1.0}
        names = {"DamageOuterRadius": "Größe", "ThrowForce": "MaßÄnderung", "FuseTime": "ВремяЗапала"}
        self.name("grenade", BaseDamage="伤害", **names)
        values = {"DamageOuterRadius": 900, "ThrowForce": 800, "FuseTime": 3, "BaseDamage": 70}
        self.frag(**values)
        self.assertIn("Changed 4 values. Missed: 0", self.sync())
        self.assertEqual(list(self.data.properties.values())[-4:], list(values.values()))
        self.assertLessEqual(values.items(), self.pulled().items())
