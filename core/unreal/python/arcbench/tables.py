"""A DataTable's rows. Python is given no row, so the table goes out and comes back as the engine's own JSON."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

import unreal

from .assets import bare_path
from .model import Json, Miss, Shape
from .paths import unsuffixed
from .values import alike, localised_parts

# For each so many characters of a table, the live link keeps what it read for one tick more.
CHARACTERS_A_TICK = 20_000


def key_for(struct: Json, name: str) -> str | None:
    """A struct's member, in whichever letter case and with whichever suffix the engine prints it."""
    members = struct if isinstance(struct, dict) else {}
    return name if name in members else next((key for key in members if unsuffixed(key) == unsuffixed(name)), None)


class Rows:
    def __init__(self, table: unreal.DataTable) -> None:
        self.table = table
        self.text = unreal.DataTableFunctionLibrary.export_data_table_to_json_string(table) or ""
        if not self.text:
            raise Miss(f"{table.get_name()} could not be read")
        self.rows: list[dict[str, Json]] = json.loads(self.text)
        key = str(table.get_editor_property("import_key_field") or "Name")
        self.by_name = {str(row.get(key)).lower(): row for row in self.rows}
        self.ticks_left = len(self.text) // CHARACTERS_A_TICK
        self.is_changed = False

    def place_of(self, name: str, steps: list[str]) -> tuple[dict[str, Json], str]:
        """The struct that holds a cell or a member, and its key there."""
        holder: Json = self.by_name.get(name.lower()) or self.by_name.get(re.sub(r"[\"',\s]", "", name).lower())
        if holder is None:
            raise Miss(f"{self.table.get_name()} has no row {name}. Export the whole table to add it")
        for depth, step in enumerate(steps, 1):
            struct, key = cast("dict[str, Json]", holder), key_for(holder, step)
            if key is None:
                break
            if depth == len(steps):
                return struct, key
            holder = struct[key]
        raise Miss(f"{self.table.get_name()} has no column {'.'.join(steps)}")

    def fill(self) -> None:
        """Filling empties the table first, so a failure is followed by what it held before."""
        fill = unreal.DataTableFunctionLibrary.fill_data_table_from_json_string
        if not fill(self.table, json.dumps(self.rows, ensure_ascii=False)):
            fill(self.table, self.text)
            raise Miss(f"{self.table.get_name()} did not take the new values, and is as it was. See the log")


class Tables:
    """What was read of each table, since reading one cell costs as much as reading them all."""

    def __init__(self) -> None:
        self.known: dict[str, Rows] = {}
        self.is_batching = False

    def of(self, table: unreal.DataTable) -> Rows:
        path = table.get_path_name()
        if path not in self.known:
            self.known[path] = Rows(table)
        return self.known[path]

    def forget(self) -> None:
        self.known = {}

    def tick(self) -> None:
        for rows in self.known.values():
            rows.ticks_left -= 1
        self.known = {path: rows for path, rows in self.known.items() if rows.ticks_left >= 0}

    @contextmanager
    def batch(self, misses: list[str]) -> Iterator[None]:
        """Each table is read anew, so that no edit made in Unreal is undone, and is filled once."""
        self.forget()
        self.is_batching = True
        try:
            yield
        finally:
            changed = [rows for rows in self.known.values() if rows.is_changed]
            self.is_batching = False
            self.forget()
        for rows in changed:
            try:
                rows.fill()
            except Miss as problem:
                misses.append(str(problem))


TABLES = Tables()


def as_declared(game: Json, shape: Shape) -> Json:
    """The game's value, with only what the class knows of, under the class's names."""
    if shape["type"] == "tags" and isinstance(game, dict):
        return {"GameplayTags": game.get("GameplayTags", [])}
    if "members" in shape and isinstance(game, dict):
        keys = {name: key_for(game, name) for name in shape["members"]}
        return {name: as_declared(game[key], shape["members"][name]) for name, key in keys.items() if key}
    if "item" in shape and isinstance(game, dict):
        return {key: as_declared(item, shape["item"]) for key, item in game.items()}
    if "item" in shape and isinstance(game, list):
        return [as_declared(item, shape["item"]) for item in game]
    return game


def says_the_same(ours: Json, game: Json, shape: Shape) -> bool:
    """A CSV omits a struct's default members, prints six decimals, and does not tell the text 1 from the number."""
    if "members" in shape and isinstance(ours, dict) and isinstance(game, dict):
        members = shape["members"].items()
        return all(says_the_same(ours[name], game.get(name), member) for name, member in members if name in ours)
    if "item" in shape and isinstance(ours, dict) and isinstance(game, dict):
        return ours.keys() == game.keys() and all(says_the_same(ours[key], game[key], shape["item"]) for key in ours)
    if "item" in shape and isinstance(ours, list) and isinstance(game, list):
        return len(ours) == len(game) and all(says_the_same(a, b, shape["item"]) for a, b in zip(ours, game))
    if isinstance(game, str) and isinstance(ours, str):
        return ours in (game, *localised_parts(game)[2:]) or (
            shape["type"] != "text" and stem_of(ours) == stem_of(game)
        )
    if isinstance(game, str):
        return game.lower() == json.dumps(ours)
    if ours in ("", [], {}):
        return not game
    return alike(ours, game) or alike(
        ours, json.loads(json.dumps(game), parse_float=lambda text: round(float(text), 6))
    )


def stem_of(name: str) -> str:
    """A path without the type around it, or an enum's member without its enum."""
    return bare_path(name).rpartition("::")[2]


def in_place_of(game: Json, ours: Json, shape: Shape) -> Json:
    """Our value, with the members that the game has and the class does not know of."""
    if "members" in shape and isinstance(ours, dict) and isinstance(game, dict):
        members = shape["members"]
        known = {key_for(game, name) for name in members}
        given: dict[str, Json] = {}
        for name, value in ours.items():
            key = key_for(game, name) or name
            given[key] = in_place_of(game.get(key), value, members.get(name, {"type": "json"}))
        return {**{key: value for key, value in game.items() if key not in known}, **given}
    if "item" in shape and isinstance(ours, dict) and isinstance(game, dict):
        return {key: in_place_of(game.get(key), item, shape["item"]) for key, item in ours.items()}
    if "item" in shape and isinstance(ours, list) and isinstance(game, list):
        return [in_place_of(game[at] if at < len(game) else None, item, shape["item"]) for at, item in enumerate(ours)]
    if isinstance(ours, str) and isinstance(game, (dict, list)):
        raise Miss("the class holds it as text, and the game does not. Export the whole table instead")
    return json.dumps(ours) if isinstance(game, str) and isinstance(ours, (int, float)) else ours
