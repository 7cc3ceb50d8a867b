"""One field of Arcbench's, found in the game."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress

import unreal

from .assets import components_of, load
from .model import Json, Miss, Route
from .paths import confine, plain, read, write
from .tables import TABLES, as_declared, in_place_of, says_the_same
from .values import alike, from_engine, show, to_engine


def owner_of(asset: unreal.Object, route: Route) -> tuple[unreal.Object, str | None, list[str]]:
    """The object in an asset that a route starts from, its name if it is a component, and the steps from there."""
    steps = route.get("steps") or route["property"].split(".")
    wanted = route.get("component")
    if not isinstance(asset, unreal.Blueprint):
        if wanted:
            raise Miss(f"{asset.get_name()} is not a Blueprint, so it has no {wanted}")
        return asset, None, steps
    if wanted:
        fitting = {name: one for name, one in components_of(asset).items() if isinstance(one, getattr(unreal, wanted))}
        if not fitting:
            raise Miss(f"{asset.get_name()} has no {wanted}")
        if len(fitting) > 1:
            choices = " or ".join(f"{name}.{route['property']}" for name in fitting)
            raise Miss(f"there is more than one {wanted}: in Arcbench, name the property {choices}")
        name, component = fitting.popitem()
        return component, name, steps
    for name, component in components_of(asset).items() if len(steps) > 1 else []:
        if plain(name) == plain(steps[0]):
            return component, name, steps[1:]
    return unreal.get_default_object(asset.generated_class()), None, steps


def enables(route: Route, value: Json) -> bool:
    """Whether the flag beside a property is on, once it has been given this value."""
    return "whenDisabled" not in route or value != route["whenDisabled"]


class Property:
    """Compiling makes new default objects, so one of these does not outlast a tick or a compile."""

    def __init__(self, route: Route, asset: unreal.Object) -> None:
        self.route = route
        self.asset = asset
        self.owner, self.component, self.steps = owner_of(self.asset, route)
        self.flag = [*self.steps[:-1], route["enabledBy"]] if "enabledBy" in route else None
        confine(self.owner, self.steps)

    def is_enabled(self, owner: unreal.Object | None = None) -> bool:
        return self.flag is None or bool(read(owner or self.owner, self.flag))

    def stored(self, owner: unreal.Object | None = None) -> Json:
        return from_engine(read(owner or self.owner, self.steps), self.route)

    def get(self, owner: unreal.Object | None = None) -> Json:
        """Of the defaults, or of an instance. While its flag is off, it is the value that means so, or else None."""
        return self.stored(owner) if self.is_enabled(owner) else self.route.get("whenDisabled")

    def convert(self, value: Json) -> object:
        return to_engine(value, self.route, read(self.owner, self.steps), self.asset)

    def expect(self, value: Json) -> Json:
        """What will be read back once this value is written."""
        wanted = from_engine(self.convert(value), self.route)
        if self.route["type"] in ("tag", "tags") and not alike(wanted, value):
            raise Miss(f"{show(value)} is not among the project's gameplay tags")
        return wanted

    def set(self, value: Json, enabled: bool | None = None, quietly: bool = False) -> None:
        """The flag follows the value, unless it is given."""
        if not quietly:
            self.owner.modify()
        write(self.owner, self.steps, self.convert(value), quietly)
        if self.flag:
            write(self.owner, self.flag, enables(self.route, value) if enabled is None else enabled, quietly)

    def holds(self, value: Json) -> bool:
        return alike(self.get(), value)

    def is_among(self, reading: Json, known: Iterable[Json]) -> bool:
        """Whether what was read is one of these values of Arcbench's."""
        for value in known:
            # An earlier value may name an asset or a tag that is gone.
            with suppress(Exception):
                if alike(reading, value) or alike(reading, self.expect(value)):
                    return True
        return False

    def verify(self, wanted: Json) -> None:
        if not self.holds(wanted):
            raise Miss(f"{show(wanted)} was written, but {show(self.get())} was read back")


class Cell(Property):
    """A row's cell, or a member of the struct in one."""

    def __init__(self, route: Route, table: unreal.DataTable) -> None:
        if "row" not in route:
            raise Miss(f"{table.get_name()} is a DataTable. Import it as a class to reach its rows")
        self.route, self.table, self.asset, self.owner = route, table, table, table
        self.component = self.flag = None
        self.steps = [route["row"], *route["steps"]]

    def place(self) -> tuple[dict[str, Json], str]:
        return TABLES.of(self.table).place_of(self.steps[0], self.steps[1:])

    def stored(self, owner: unreal.Object | None = None) -> Json:
        struct, key = self.place()
        return struct[key]

    def get(self, owner: unreal.Object | None = None) -> Json:
        return as_declared(self.stored(), self.route)

    def holds(self, value: Json) -> bool:
        return says_the_same(value, self.get(), self.route)

    def is_among(self, reading: Json, known: Iterable[Json]) -> bool:
        return any(says_the_same(value, reading, self.route) for value in known)

    def expect(self, value: Json) -> Json:
        return (
            self.get() if self.holds(value) else as_declared(in_place_of(self.stored(), value, self.route), self.route)
        )

    def set(self, value: Json, enabled: bool | None = None, quietly: bool = False) -> None:
        if TABLES.is_batching:
            if not quietly and not TABLES.of(self.table).is_changed:
                self.table.modify()
            struct, key = self.place()
            struct[key] = in_place_of(struct[key], value, self.route)
            TABLES.of(self.table).is_changed = True
            return
        misses: list[str] = []
        with TABLES.batch(misses):
            self.set(value, enabled, quietly)
        if misses:
            raise Miss(misses[0])


def find_property(route: Route) -> Property:
    if "unlinked" in route:
        raise Miss(route["unlinked"].rstrip("."))
    asset = load(route["object"])
    return Cell(route, asset) if isinstance(asset, unreal.DataTable) else Property(route, asset)


def is_of_table(route: Route) -> bool:
    """Filling a table frees its rows, which a game in play may still point to. So a cell waits until play ends."""
    try:
        return "row" in route and isinstance(find_property(route), Cell)
    except Miss:
        return False
