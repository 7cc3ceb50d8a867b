"""Lists the assets that an Arcbench asset could be linked to. It loads none of them."""

from __future__ import annotations

import unreal

from .model import Json


def candidates() -> Json:
    registry = unreal.AssetRegistryHelpers.get_asset_registry()
    found: list[Json] = []
    for base in ("Blueprint", "DataAsset", "DataTable"):
        wanted = unreal.ARFilter(class_paths=[unreal.TopLevelAssetPath("/Script/Engine", base)], recursive_classes=True)
        for data in registry.get_assets(wanted) or []:
            if not str(data.package_name).startswith("/Engine/"):
                parent = data.get_tag_value("ParentClass") or data.asset_class_path.asset_name
                found.append({"path": str(data.package_name), "is": base, "parent": str(parent)})
    return found
