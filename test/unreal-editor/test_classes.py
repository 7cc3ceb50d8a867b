"""The assets of a team's own class, back in the table or the object that they came from."""

import copy
import json
import unittest

import unreal
from game import add, blueprint
from test_link import LinkCase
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
