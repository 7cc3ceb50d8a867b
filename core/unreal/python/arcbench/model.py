"""What Arcbench says about a field."""

from __future__ import annotations

from typing import TypedDict, Union

Json = Union[None, bool, int, float, str, "list[Json]", "dict[str, Json]"]


class Route(TypedDict, total=False):
    """The way to a field's property, or why there is none."""

    object: str
    component: str
    property: str
    type: str
    options: list[str]
    enabledBy: str
    # The value that means the same as that flag being off.
    whenDisabled: float
    manual: str
    unlinked: str


class Miss(Exception):
    """One thing cannot be reached. The others go on."""
