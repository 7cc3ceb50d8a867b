"""Blueprints. Compiling replaces the default object, and until then a spawn misses a new native default."""

from __future__ import annotations

import copy
from typing import TypeVar

from .actors import Actor, ActorComponent, World
from .objects import Class, Object
from .state import editor

Copied = TypeVar("Copied", bound=Object)


class Blueprint(Object):
    def __init__(self, path: str, defaults: Object, *components: ActorComponent) -> None:
        super().__init__(path)
        self.components = components
        self.generated = Class(f"{path}_C")
        self.generated.defaults = defaults
        self.parent: Blueprint | None = None
        self.note_compiled()

    def generated_class(self) -> Class:
        return self.generated

    def templates(self) -> list[ActorComponent]:
        defaults = self.generated.defaults
        return [*self.components, *(defaults.native if isinstance(defaults, Actor) else ())]

    def note_compiled(self) -> None:
        parts = (self.generated.defaults, *self.templates())
        self.compiled = {part.path: copy.deepcopy(part.properties) for part in parts}

    def on_compile(self) -> None:
        stale = self.generated.defaults
        self.generated.defaults = copy.copy(stale)
        stale.properties = {}
        self.note_compiled()

    def instance_of(self, template: Copied, path: str) -> Copied:
        """Native properties are those in lower case."""
        made = copy.copy(template)
        native = {name: value for name, value in self.compiled.get(template.path, {}).items() if name.islower()}
        made.properties = copy.deepcopy({**template.properties, **native})
        made.path, made.is_instance = path, True
        return made

    def spawn(self, world: World) -> Object:
        path = f"{world.path}:{self.get_name()}_C_{len(world.actors)}"
        made = self.instance_of(self.generated.defaults, path)
        made.made_by = self.generated
        if isinstance(made, Actor):
            made.native = ()
            made.attach(*(self.instance_of(part, f"{path}.{part.get_name()}") for part in self.templates()))
            world.actors.append(made)
        return made


class SubobjectDataSubsystem:
    def k2_gather_subobject_data_for_blueprint(self, context: Blueprint) -> list[Object]:
        return [context.generated.defaults, *context.components]


class SubobjectDataBlueprintFunctionLibrary:
    @staticmethod
    def get_data(data_handle: Object) -> tuple[Object]:
        return (data_handle,)

    @staticmethod
    def get_variable_name(data: tuple[Object]) -> str:
        return data[0].get_name()

    @staticmethod
    def get_object_for_blueprint(data: tuple[Object], blueprint: Blueprint) -> Object:
        return data[0]


class BlueprintEditorLibrary:
    @staticmethod
    def compile_blueprint(blueprint: Blueprint) -> None:
        if editor.in_transaction or editor.worlds:
            raise AssertionError("A Blueprint was compiled inside a transaction, or during play")
        blueprint.on_compile()
