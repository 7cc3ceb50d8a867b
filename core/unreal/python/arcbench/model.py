"""What Arcbench says about a field."""

from __future__ import annotations

from typing import TypedDict, Union

Json = Union[None, bool, int, float, str, "list[Json]", "dict[str, Json]"]


class Shape(TypedDict, total=False):
    """What a value is converted as."""

    type: str
    options: list[str]
    # Of a list or a map, and of a struct.
    item: Shape
    members: dict[str, Shape]


class Route(Shape, total=False):
    """The way to a field's property, or why there is none."""

    object: str
    component: str
    property: str
    # Where a name may hold a dot, the names that `property` joins.
    steps: list[str]
    # Where the object is a DataTable.
    row: str
    enabledBy: str
    # The value that means the same as that flag being off.
    whenDisabled: float
    manual: str
    unlinked: str


class Miss(Exception):
    """One thing cannot be reached. The others go on."""
