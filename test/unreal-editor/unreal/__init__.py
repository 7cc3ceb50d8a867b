"""A strict stand-in for the editor's `unreal` module, written from its public API reference and users' reports.

It has only what Arcbench may call, and none of the optional plugins unless a test enables one. It shows that our
Python uses the API as documented and survives the reported catches, and not that the engine behaves so.
"""

from .actors import *
from .blueprints import *
from .objects import *
from .state import *
from .structs import *
from .systems import *
from .systems import EditorScriptingUtilities
from .tables import *

EditorLevelLibrary = EditorScriptingUtilities

PLUGINS: dict[str, dict[str, type]] = {
    "EditorScriptingUtilities": {"EditorLevelLibrary": EditorScriptingUtilities},
}


def enable_plugins(*enabled: str) -> None:
    for plugin, classes in PLUGINS.items():
        for name, one in classes.items():
            if plugin in enabled:
                globals()[name] = one
            else:
                globals().pop(name, None)


enable_plugins()
