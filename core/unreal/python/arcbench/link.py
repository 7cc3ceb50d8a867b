"""The live link: on each tick of the editor it takes Arcbench's latest request, and reports what came of it."""

from __future__ import annotations

import math
import time
import traceback
import uuid
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import cast

import unreal

from .editor import is_playing
from .instances import game_worlds
from .ledger import Ledger
from .mailbox import PROTOCOL, Claim, DirtyState, Heartbeat, Job, Mailbox, Request, Routes
from .model import Json
from .recorder import Recorder
from .selftest import self_test
from .throttle import Throttle

# ms: the silence after which the other side counts as dead, and the pauses between signs of life and between reports.
PATIENCE = 10_000
BEAT = 1000
REPORT_PAUSE = 50
RECORDINGS_KEPT = 12

JOBS: dict[str, Callable[[], Json]] = {"selfTest": self_test}


class Link:
    def __init__(self, mailbox: Mailbox) -> None:
        self.mailbox = mailbox
        self.id = uuid.uuid4().hex
        self.ledger, self.recorder, self.throttle = Ledger(), Recorder(), Throttle()
        self.request: Request | None = None
        self.routes = self.job = self.fault = ""
        self.recordings: deque[Json] = deque(maxlen=RECORDINGS_KEPT)
        self.recorded = 0
        # Of several Unreal editors on one project, one has the link.
        self.has_claim: bool | None = None
        self.window, self.holder = Heartbeat(), Heartbeat()
        self.is_ticking = self.is_beat_due = False
        # So that an editor which ticks once a second still gets to listen.
        self.has_listened = True
        self.looked_at = self.beat_at = self.reported_at = -math.inf
        self.reported: object = None
        self.dirty_state = self.ledger.dirty_state()
        self.unsent: dict[str, object] = {}

    def tick(self, _seconds: float) -> None:
        if unreal.AssetRegistryHelpers.get_asset_registry().is_loading_assets():
            return
        now = time.monotonic() * 1000
        if self.is_ticking:
            # Saving and loading tick the editor before they return. The ledger is half way then.
            if self.has_claim and now - self.beat_at >= BEAT:
                self.beat(now)
            return
        self.is_ticking = True
        try:
            self.step(now)
            self.fault = ""
        except Exception as problem:
            # The next tick would most likely fail alike.
            if str(problem) != self.fault:
                unreal.log_error(f"Arcbench: {traceback.format_exc()}")
            self.fault = str(problem)
        finally:
            self.is_ticking = False
        if self.has_claim and now - self.reported_at >= REPORT_PAUSE:
            self.report(now)

    def step(self, now: float) -> None:
        self.ledger.note_play(is_playing())
        # While idle, a tick touches one file: each of these has a tick to itself.
        if self.is_beat_due:
            self.beat(now)
        elif now - self.looked_at >= BEAT and self.has_listened:
            self.look_for_rival(now)
        elif self.has_claim:
            self.listen(now)
        self.ledger.tick()
        if self.request:
            self.record(self.request)

    def store_dirty_state(self) -> None:
        state = self.ledger.dirty_state()
        if state != self.dirty_state and self.mailbox.write("debts", state):
            self.dirty_state = state

    def look_for_rival(self, now: float) -> None:
        claim = cast("Claim | None", self.mailbox.read("editor"))
        is_silent = self.holder.silence(claim, now) > PATIENCE
        has_claim = not claim or claim["editor"] == self.id or is_silent
        if not has_claim and not self.holder.was_renewed:
            self.looked_at = now
            return
        if not has_claim and self.has_claim is not False:
            self.unlink()
            unreal.log_warning("Arcbench: Another Unreal editor has this project's link. This one waits for it.")
        if has_claim and not self.has_claim:
            self.ledger.inherit(cast("DirtyState | None", self.mailbox.read("debts")) or self.dirty_state)
        self.has_claim, self.looked_at, self.is_beat_due, self.has_listened = has_claim, now, True, not has_claim

    def beat(self, now: float) -> None:
        self.is_beat_due, self.beat_at = False, now
        self.mailbox.write("editor" if self.has_claim else "second", {"editor": self.id, "at": now})

    def listen(self, now: float) -> None:
        self.has_listened = True
        read = self.mailbox.read("request")
        request = cast(Request, read) if isinstance(read, dict) else self.request
        at = request.get("at") if request else None
        is_live = self.window.silence(at, now) <= PATIENCE and self.window.was_renewed and at != 0
        if not request or request.get("protocol") != PROTOCOL or not is_live:
            # What was saved just before the end must still be saved here.
            if request and self.request and request.get("protocol") == PROTOCOL:
                self.take_routes(request)
                self.ledger.ask({}, request["kept"])
            self.unlink()
        elif self.take_routes(request):
            if not self.request:
                self.throttle.lift()
                unreal.log("Arcbench: Linked.")
            self.request = request
            self.ledger.ask(request["tried"], request["kept"])
            self.run(request["job"])

    def take_routes(self, request: Request) -> bool:
        """False while the file that the request goes with is not there yet."""
        if request["routes"] != self.routes:
            listed = cast("Routes | None", self.mailbox.read("routes"))
            if listed and listed["stamp"] == request["routes"]:
                self.routes = listed["stamp"]
                self.ledger.watch(listed["routes"])
        return request["routes"] == self.routes

    def run(self, job: Job | None) -> None:
        if not job or job["id"] == self.job:
            return
        self.job = job["id"]
        try:
            self.unsent["answer"] = {"id": job["id"], "value": JOBS[job["type"]]()}
        except Exception as problem:
            self.unsent["answer"] = {"id": job["id"], "fault": str(problem)}

    def record(self, request: Request) -> None:
        worlds = game_worlds() if request["record"] and self.ledger.is_playing else []
        ended = self.recorder.tick(request["record"], worlds[0] if worlds else None)
        if ended:
            self.recordings.extend(ended)
            self.recorded += len(ended)
            self.unsent["recordings"] = {"count": self.recorded, "latest": list(self.recordings)}

    def report(self, now: float) -> None:
        self.reported_at = now
        self.store_dirty_state()
        # A report tells of these, so they go first.
        self.unsent = {name: content for name, content in self.unsent.items() if not self.mailbox.write(name, content)}
        report = {
            "protocol": PROTOCOL,
            "editor": self.id,
            "isPlaying": self.ledger.is_playing,
            "fields": self.ledger.report(),
            "answered": self.job,
            "recorded": self.recorded,
            "fault": self.fault,
        }
        if not self.unsent and report != self.reported and self.mailbox.write("report", report):
            self.reported = report

    def unlink(self) -> None:
        if not self.request:
            return
        self.request, self.routes, self.recorder, self.reported = None, "", Recorder(), None
        self.ledger.ask({}, {})
        self.ledger.watch({})
        self.throttle.restore()
        unreal.log("Arcbench: Unlinked. The values that were only tried are as they were.")

    def stop(self) -> None:
        self.unlink()
        if self.has_claim:
            self.store_dirty_state()
            self.mailbox.remove("editor")


def start() -> Link:
    saved = unreal.Paths.convert_relative_path_to_full(unreal.Paths.project_saved_dir())
    link = Link(Mailbox(Path(saved) / "Arcbench"))
    handle = unreal.register_slate_post_tick_callback(link.tick)

    def stop() -> None:
        unreal.unregister_slate_post_tick_callback(handle)
        link.stop()

    unreal.register_python_shutdown_callback(stop)
    return link
