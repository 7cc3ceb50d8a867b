"""Objects and classes."""

from __future__ import annotations

import re
from typing import TypeVar

from .state import editor
from .structs import Properties, PropertyAccessChangeNotifyMode

Made = TypeVar("Made", bound="Object")


class Object(Properties):
    made_by: Class | None = None
    is_destroyed = False
    is_dirty = False

    def __init__(
        self, path: str, properties: dict[str, object] | None = None, defaults_only: tuple[str, ...] = ()
    ) -> None:
        super().__init__(properties, defaults_only)
        self.path = path

    def __deepcopy__(self, _memo: object) -> Object:
        return self

    @classmethod
    def static_class(cls) -> Class:
        return Class(f"/Script/Engine.{cls.__name__}")

    def get_name(self) -> str:
        return re.split(r"[/.:]", self.path)[-1]

    def get_path_name(self) -> str:
        return self.path

    def get_class(self) -> Class:
        return self.made_by or self.static_class()

    def modify(self) -> bool:
        self.is_dirty = True
        return editor.in_transaction

    def set_editor_property(self, name: str, value: object, notify_mode: object = None) -> None:
        if notify_mode is not PropertyAccessChangeNotifyMode.NEVER:
            if self.is_instance:
                raise AssertionError(f"Writing '{name}' reran a construction script")
            if not editor.in_transaction:
                raise AssertionError(f"'{name}' was written outside a transaction")
            self.is_dirty = True
        if isinstance(self.properties.get(name), Class) and hasattr(value, "generated_class"):
            raise TypeError(f"Cannot convert a Blueprint to the class property '{name}'")
        super().set_editor_property(name, value)


class Class(Object):
    defaults: Object


def get_default_object(of: Class) -> Object:
    return of.defaults


def new_object(of: type[Made]) -> Made:
    return of("/Engine/Transient.Object", {"bounciness": 0.6})


def load_class(outer: None, name: str) -> Class | None:
    return Class(name) if re.fullmatch(r"/Script/Game\.\w+", name) else None


def load_object(outer: None, name: str) -> Object | None:
    if name not in editor.loaded:
        editor.loaded.add(name)
        editor.show_progress()
    return next((asset for asset in editor.assets.values() if asset.path == name), None)


def find_object(outer: None, name: str) -> Object | None:
    editor.performance = editor.performance or Object(
        "/Script/UnrealEd.Default__EditorPerformanceSettings", {"bThrottleCPUWhenNotForeground": True}
    )
    return editor.performance if name == editor.performance.path else None
