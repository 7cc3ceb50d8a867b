"""Carries Arcbench's values into the Unreal editor, and the game's values out.

In the editor's Output Log, with the Python Editor Script Plugin on:

    py "<this file>" --dry-run    lists what would change
    py "<this file>"              applies it in one undo step, reads it back and saves
    py "<this file>" --pull       writes arcbench_pulled.json, which Arcbench imports

It reads arcbench_sync.json beside it. An export writes both again, so edits here are lost.
"""

from __future__ import annotations

import argparse
import json
import sys
from pathlib import Path

import unreal

from .editor import after_play, is_playing
from .fields import is_of_table
from .sync import FORMAT, Report, plan, pull, save_all, with_routes, write_all

DATA = "arcbench_sync.json"
PULLED = "arcbench_pulled.json"


def tell(report: Report, summary: str) -> None:
    for line in report.changes:
        unreal.log(f"Arcbench: {line}")
    for line in report.manual:
        unreal.log_warning(f"Arcbench: set by hand {line}")
    for line in report.misses:
        unreal.log_error(f"Arcbench: missed {line}")
    unreal.log(f"Arcbench: {summary} Missed: {len(report.misses)}. To set by hand: {len(report.manual)}.")


def main(arguments: list[str]) -> Report:
    parser = argparse.ArgumentParser(description="Applies Arcbench's values, or pulls the game's.")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--dry-run", action="store_true", help="list what would change")
    mode.add_argument("--pull", action="store_true", help=f"write the game's values to {PULLED}")
    options = parser.parse_args(arguments)

    folder = Path(__file__).resolve().parent
    data = json.loads((folder / DATA).read_text(encoding="utf-8-sig"))
    if data.get("format") != FORMAT:
        raise SystemExit(f"{DATA} is not from the same export as this script. Export again.")

    report, assets = Report(), with_routes(data["assets"], data.get("classes", {}))
    if options.pull:
        pull(assets, folder / PULLED, report)
        tell(report, f"Wrote {folder / PULLED}. Drop it on Arcbench.")
        return report

    changes = plan(assets, report)
    if options.dry_run:
        report.changes = [change.line for change in changes.values()]
        tell(report, f"Would change {len(changes)} values.")
        return report

    cells = {label: change for label, change in changes.items() if is_playing() and is_of_table(change.route)}
    at_once = {label: change for label, change in changes.items() if label not in cells}
    written = write_all(at_once, report) if at_once else {}

    def finish() -> None:
        save_all(written | (write_all(cells, report) if cells else {}), report)
        tell(report, f"Changed {len(report.changes)} values.")

    if (written or cells) and is_playing():
        unreal.log(f"Arcbench: Wrote {len(written)} values. They are compiled, saved and read back when play ends.")
        if cells:
            unreal.log(f"Arcbench: {len(cells)} more are in tables, which are filled when play ends.")
        after_play(finish)
    else:
        finish()
    return report


if __name__ == "__main__":
    main(sys.argv[1:])
