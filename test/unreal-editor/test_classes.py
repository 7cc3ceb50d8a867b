"""The assets of a team's own class, back in the table or the object that they came from."""

import copy
import json
import unittest

import unreal
from game import add, blueprint
from test_link import PROTOCOL, LinkCase
from test_sync import ScriptCase
from unreal import editor

ROWS = [
    {
        "Name": "M67",
        "Speed": 0.12345679,
        "Code": "7",
        "Blast": {"Base": 200, "Outer": 1000},
        "Tags": {"GameplayTags": [{"TagName": "A.B"}], "ParentTags": [{"TagName": "A"}]},
        "Loot": [{"Odds": 0, "Tier": "Rare"}, {"Odds": 2, "Tier": "Epic"}],
        "Stats": {"Crit Chance": 0.25},
    },
    {
        "Name": "AN/M8",
        "Speed": 1500,
        "Code": "8",
        "Blast": {"Base": 0, "Outer": 366},
        "Tags": {"GameplayTags": [], "ParentTags": []},
        "Loot": [],
        "Stats": {},
    },
]
CSV = (
    "---,Speed,Code,Blast,Tags,Loot,Stats\n"
    'M67,0.123457,7,"(Base=200,Outer=1000)","(GameplayTags=((TagName=""A.B"")))",'
    '"((Tier=Rare),(Odds=2,Tier=Epic))","((""Crit Chance"", 0.25))"\n'
    'AN/M8,1500.000000,8,"(Outer=366)","(GameplayTags=)",,\n'
)


class ClassScriptTest(ScriptCase):
    def bring(self, name, text):
        file = self.project / ".imported" / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(text, encoding="utf-8")
        self.arcbench("import", file, "--class", "Throwable")

    def table(self):
        self.bring("DT_Throwables.csv", CSV)
        return add(unreal.DataTable("/Game/Data/DT_Throwables.DT_Throwables", copy.deepcopy(ROWS)))

    def test_a_table_with_no_edit_is_found_by_its_name_and_left_alone(self):
        table = self.table()
        self.assertIn("Changed 0 values. Missed: 0", self.sync())
        self.assertEqual((table.fills, editor.saved), (0, []))

    def test_only_the_edited_cells_change_in_one_fill(self):
        table = self.table()
        table.rows[0]["Loot"][1]["Added"] = True
        wanted = copy.deepcopy(table.rows)
        loot = '[{"Odds":1,"Tier":"Rare"},{"Odds":2,"Tier":"Epic"}]'
        self.arcbench("set", "M67.Blast.Outer=900", f"M67.Loot={loot}", "DT_Throwables AN-M8.Code=9")
        wanted[0]["Blast"]["Outer"], wanted[0]["Loot"][0]["Odds"], wanted[1]["Code"] = 900, 1, "9"
        self.assertIn("Would change 3 values", self.sync("--dry-run"))
        self.assertIn("Changed 3 values. Missed: 0", self.sync())
        self.assertEqual((table.rows, table.fills, editor.saved), (wanted, 1, ["DT_Throwables"]))

    def test_a_table_that_refuses_a_value_keeps_all_of_its_rows(self):
        table = self.table()
        table.refuses = 5
        self.arcbench("set", "M67.Speed=5")
        self.assertIn("did not take the new values", self.sync())
        self.assertEqual(table.rows, ROWS)

    def test_a_table_waits_until_play_ends(self):
        table = self.table()
        self.arcbench("set", "M67.Speed=5")
        editor.worlds = [unreal.World("/Game/UEDPIE_0_Yard.Yard")]
        self.assertIn("1 more are in tables", self.sync())
        editor.worlds = []
        editor.tick()
        self.assertEqual((table.rows[0]["Speed"], editor.saved), (5, ["DT_Throwables"]))

    def test_a_pull_brings_a_row_back_member_by_member(self):
        table = self.table()
        table.rows[0]["Blast"]["Base"], table.rows[0]["Stats"] = 180, {"Stun": 2}
        self.sync("--pull")
        self.arcbench("import", self.project / "Out" / "arcbench_pulled.json")
        values = json.loads((self.project / "M67.json").read_text())["values"]
        self.assertEqual((values["Blast"], values["Stats"]), ({"Base": 180, "Outer": 1000}, {"Stun": 2}))

    def test_a_dumped_blueprint_gets_its_structs_lists_maps_and_components(self):
        own = {"Blast": {"Base": 1.5}, "Drops": [{"Odds": 1}], "Stats": {"A": 1.5}, "Title": "Frag"}
        dump = [
            {"Type": "BP_M67_C", "Name": "Default__BP_M67_C", "Properties": own},
            {"Type": "SphereComponent", "Name": "Ball", "Outer": "BP_M67_C", "Properties": {"SphereRadius": 8.0}},
        ]
        stats = {"Stats": {"type": "map", "item": {"type": "number"}}}
        (self.project / "Throwable.json").write_text(json.dumps({"kind": "class", "properties": stats}))
        self.bring("M67.json", json.dumps(dump))
        ball = unreal.SphereComponent("/Game/BP_M67:Ball", {"sphere_radius": 8.0})
        game = {
            "blast": unreal.StructBase({"base": 1.5}),
            "drops": unreal.Array(unreal.StructBase({"odds": 1, "other": 4})),
            "stats": unreal.Map({"A": 1.5}),
            "title": "Frag",
        }
        held = blueprint("BP_M67", game, ball).generated.defaults.properties
        edits = ["Blast.Base=2", 'Drops=[{"Odds":3},{"Odds":5}]', 'Stats={"B":2}', "Ball.SphereRadius=4"]
        self.arcbench("set", *(f"M67.{edit}" for edit in [*edits, 'Title=NSLOCTEXT("W", "M67", "Big Frag")']))
        self.assertIn("Changed 5 values. Missed: 0", self.sync())
        self.assertEqual(
            [item.properties for item in held["drops"]], [{"odds": 3, "other": 4}, {"odds": 5, "other": 4}]
        )
        self.assertEqual(
            (held["blast"].properties, held["stats"].held, held["title"], ball.properties),
            ({"base": 2}, {"B": 2}, "Big Frag", {"sphere_radius": 4}),
        )


class PulledScriptTest(ScriptCase):
    def setUp(self):
        super().setUp()
        number = {"type": "number"}
        scale = {"RelativeScale3D": {"type": "struct", "properties": {"X": number}}}
        self.write(
            "Bomb",
            kind="class",
            properties={
                "Damage": number,
                "Fuse": number,
                "Odds": number,
                "Ball": {"type": "struct", "properties": scale},
            },
        )
        pulled = {"Damage": 10, "Fuse": 2, "Ball.RelativeScale3D.X": 1}
        values = {"Damage": 10, "Fuse": 2, "Ball": {"RelativeScale3D": {"X": 1}}}
        self.pulled("BP_Base", values, {"values": pulled, "unknown": {"Odds": "The C++ computes it."}})
        inherited = dict.fromkeys(pulled, "Saved in /Game/BP_Base.")
        self.pulled(
            "BP_Child", {}, {"parent": "/Game/BP_Base", "values": pulled, "sources": inherited}, parent="BP_Base"
        )
        self.base, self.child = (self.in_game(name) for name in ("BP_Base", "BP_Child"))

    def write(self, name, **body):
        (self.project / f"{name}.json").write_text(json.dumps({"format": 3, **body}))

    def pulled(self, name, values, record, **more):
        self.write(
            name,
            kind="asset",
            values=values,
            pulled=record,
            unreal={"Object": f"/Game/{name}.{name}"},
            **{"class": "Bomb"},
            **more,
        )

    def in_game(self, name):
        ball = unreal.SphereComponent(f"/Game/{name}:Ball", {"relative_scale3d": unreal.Vector(1, 1, 1)})
        return blueprint(name, {"Damage": 10.0, "Fuse": 2.0, "Odds": 0.5}, ball)

    def test_only_a_tuned_value_is_sent_and_not_to_the_children_that_inherit_it(self):
        self.base.generated.defaults.properties["Fuse"] = 3.0
        self.arcbench("set", "BP_Base.Damage=20")
        self.assertIn("Changed 1 values. Missed: 0", self.sync())
        self.assertEqual(
            (self.base.generated.defaults.properties, editor.saved),
            ({"Damage": 20, "Fuse": 3, "Odds": 0.5}, ["BP_Base"]),
        )
        self.assertIn("Changed 0 values. Missed: 0", self.sync())

    def test_a_value_that_has_changed_in_the_game_since_the_pull_is_left_alone(self):
        self.base.generated.defaults.properties["Damage"] = 15.0
        self.arcbench("set", "BP_Base.Damage=20")
        self.assertIn("it is 15 here, and was 10 at the last pull", self.sync())
        self.assertEqual(editor.saved, [])

    def test_a_variant_writes_to_its_own_component(self):
        self.arcbench("set", "BP_Child.Ball.RelativeScale3D.X=2")
        self.assertIn("Changed 1 values. Missed: 0", self.sync())
        scales = [one.components[0].properties["relative_scale3d"] for one in (self.base, self.child)]
        self.assertEqual([(scale.x, scale.y) for scale in scales], [(1, 1), (2, 1)])

    def test_a_value_that_was_unknown_is_never_written(self):
        self.arcbench("set", "BP_Base.Odds=1")
        self.assertIn("Changed 0 values. Missed: 0. To set by hand: 1", self.sync())


class TableLinkTest(LinkCase):
    def setUp(self):
        super().setUp()
        self.table = add(unreal.DataTable("/Game/DT.DT", copy.deepcopy(ROWS)))
        outer = {"object": "/Game/DT", "row": "M67", "property": "Blast.Outer", "steps": ["Blast", "Outer"]}
        self.link.ledger.watch({"outer": {**outer, "type": "integer"}})
        self.tick()

    def test_a_tried_cell_goes_back_and_leaves_an_edit_made_in_unreal(self):
        self.ask(outer=900)
        self.assertEqual((self.told("outer")["value"], self.table.rows[0]["Blast"]["Outer"]), (900, 900))
        self.table.rows[1]["Speed"] = 1
        self.ask()
        self.assertEqual((self.table.rows, editor.saved), ([ROWS[0], {**ROWS[1], "Speed": 1}], []))

    def test_a_pulled_value_is_tried_only_over_what_was_pulled(self):
        for pulled, wanted in ((800, 1000), (1000, 900)):
            tried = {"outer": {"value": 900, "turn": 0, "replaces": [pulled]}}
            asked = {"routes": "a", "tried": tried, "kept": {}, "record": [], "job": None}
            self.post("request", {"protocol": PROTOCOL, "at": self.now, **asked})
            self.tick()
            self.assertEqual(self.told("outer"), {"value": wanted, "tried": {"value": 900, "turn": 0}})

    def test_a_localised_cell_holds_its_words(self):
        self.table.rows[0]["Code"] = 'NSLOCTEXT("DT", "M67_Code", "Big Frag")'
        self.link.ledger.watch(
            {"code": {"object": "/Game/DT", "row": "M67", "property": "Code", "steps": ["Code"], "type": "text"}}
        )
        self.ask(kept={"code": "Small Frag"}, turn=1, replaces=("Big Frag",))
        self.assertEqual(self.table.rows[0]["Code"], "Small Frag")

    def test_a_kept_cell_is_saved(self):
        self.ask(kept={"outer": 900}, turn=1, replaces=(1000,))
        self.assertEqual((self.table.rows[0]["Blast"]["Outer"], editor.saved), (900, ["DT"]))
        self.assertEqual(self.told("outer")["kept"], {"turn": 1, "fault": None})

    def test_a_cell_waits_until_play_ends_to_be_tried_and_to_go_back(self):
        for asked, before, after in (({"outer": 900}, 1000, 900), ({}, 900, 1000)):
            self.game.play()
            self.ask(**asked)
            self.assertEqual((self.told("outer")["value"], "waits" in self.told("outer")), (before, bool(asked)))
            self.game.stop()
            self.tick()
            self.assertEqual(self.told("outer")["value"], after)


if __name__ == "__main__":
    unittest.main()
