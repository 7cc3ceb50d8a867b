"""DataTables. Their rows can be reached only as text, and filling one empties it first."""

from __future__ import annotations

import json

from .objects import Object
from .state import editor


class DataTable(Object):
    def __init__(self, path: str, rows: list[dict[str, object]]) -> None:
        super().__init__(path, {"import_key_field": ""})
        self.rows = rows
        self.fills = 0
        # A value that its row struct cannot take.
        self.refuses: object = object()


class DataTableFunctionLibrary:
    @staticmethod
    def export_data_table_to_json_string(data_table: DataTable) -> str | None:
        return json.dumps(data_table.rows)

    @staticmethod
    def fill_data_table_from_json_string(data_table: DataTable, json_string: str) -> bool:
        if editor.worlds:
            raise AssertionError("A table was refilled while the game may hold its rows")
        rows = json.loads(json_string)
        data_table.rows = [row for row in rows if data_table.refuses not in row.values()]
        data_table.fills += 1
        return len(data_table.rows) == len(rows)
