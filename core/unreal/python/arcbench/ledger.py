"""Which values are tried, which wait to be saved, and what the game holds."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from dataclasses import dataclass

import unreal

from .editor import compile_and_save
from .fields import find_property, is_of_table
from .mailbox import DirtyState, Override
from .model import Json, Route
from .tables import TABLES
from .trial import Setting, Trial
from .values import alike

# Properties that are read in one tick, to notice edits in Unreal.
READS_A_TICK = 4
FIRST_READS_A_TICK = 32
# A property that could not be read is tried again after so many of its turns.
TURNS_AFTER_A_FAULT = 50


@dataclass
class WaitingSave:
    route: Route
    setting: Setting
    # Any other value in the property is a change that was made in Unreal.
    replaces: list[Json]

    @staticmethod
    def undoing(trial: Trial) -> WaitingSave:
        """Takes a tried value off the disk again."""
        return WaitingSave(trial.route, trial.old, [trial.read_back, trial.old_reading])

    def may_replace(self, reading: Json) -> bool:
        return find_property(self.route).is_among(reading, (self.setting.value, *self.replaces))


class Ledger:
    """Each of its tables is by the key that Arcbench gives a property."""

    def __init__(self) -> None:
        self.routes: dict[str, Route] = {}
        self.to_read: deque[str] = deque()
        self.readings: dict[str, dict[str, Json]] = {}
        self.tried: dict[str, Override] = {}
        self.kept: dict[str, Override] = {}
        self.trials: dict[str, Trial] = {}
        # It outlives the link, since a save may have to wait for play to end.
        self.dirty: dict[str, WaitingSave] = {}
        # The turn of the last save that was taken on, so that none is made twice.
        self.turns: dict[str, int] = {}
        self.passed_over: dict[str, int] = {}
        self.refusals: dict[str, str] = {}
        self.save_faults: dict[str, str] = {}
        # The cells that are settled once play ends.
        self.deferred: set[str] = set()
        self.is_playing = False

    def watch(self, routes: dict[str, Route]) -> None:
        self.routes = routes
        self.readings = {key: reading for key, reading in self.readings.items() if key in routes}
        self.to_read = deque(sorted(routes, key=lambda key: key in self.readings))

    def ask(self, tried: dict[str, Override], kept: dict[str, Override]) -> None:
        """Only a property that is watched can be written."""
        tried = {key: override for key, override in tried.items() if key in self.routes}
        kept = {key: save for key, save in kept.items() if key in self.routes}
        changed = {key for key in {*tried, *self.tried} if tried.get(key) != self.tried.get(key)}
        for key, save in kept.items():
            if save["turn"] != self.turns.get(key):
                self.take_on(key, save)
                changed.add(key)
        self.tried, self.kept = tried, kept
        for key in changed:
            self.settle(key)

    def take_on(self, key: str, save: Override) -> None:
        self.read(key)
        # The value under a trial has been in plain view as replaced.
        replaces = [*save.get("replaces", []), *([self.trials[key].old_reading] if key in self.trials else [])]
        self.dirty[key] = WaitingSave(self.routes[key], Setting.wanted(self.routes[key], save["value"]), replaces)
        self.turns[key] = save["turn"]
        self.save_faults.pop(key, None)

    def yield_to_edit(self, key: str) -> None:
        """An edit in Unreal ends a trial and a waiting save. It stands until Arcbench's user overwrites it."""
        trial, save = self.trials.get(key), self.dirty.get(key)
        is_edited = trial is not None and not trial.is_intact()
        if is_edited:
            del self.trials[key]
        if save and (
            is_edited or not save.may_replace(trial.old_reading if trial else find_property(save.route).get())
        ):
            del self.dirty[key]
            unreal.log_warning(f"Arcbench: {save.route['property']} was changed here, so Arcbench did not save it.")

    def settle(self, key: str) -> None:
        """Gives a property the value that is tried, or else the one that is dirty, or else its own again."""
        self.refusals.pop(key, None)
        route = self.trials[key].route if key in self.trials else self.routes.get(key)
        if self.is_playing and route and is_of_table(route):
            self.deferred.add(key)
            return
        TABLES.forget()
        try:
            self.yield_to_edit(key)
            save = self.dirty.get(key)
            if key in self.tried and self.may_try(key):
                self.attempt(key, self.routes[key], self.tried[key]["value"])
            elif save and save.setting == Setting.wanted(save.route, save.setting.value):
                self.attempt(key, save.route, save.setting.value)
            else:
                self.put_back(key)
        except Exception as problem:
            self.refusals[key] = str(problem)
        self.read(key)

    def may_try(self, key: str) -> bool:
        """A pulled value is left alone once someone has changed it here."""
        override = self.tried[key]
        if key in self.trials or "replaces" not in override:
            return True
        found = find_property(self.routes[key])
        return found.is_among(found.get(), (override["value"], *override["replaces"]))

    def attempt(self, key: str, route: Route, value: Json) -> None:
        if key not in self.trials:
            self.trials[key] = Trial(route)
        self.trials[key].set(value, self.is_playing)

    def put_back(self, key: str) -> None:
        trial = self.trials.pop(key, None)
        if trial and trial.restore(self.is_playing):
            self.dirty.setdefault(key, WaitingSave.undoing(trial))

    def read(self, key: str) -> None:
        if key not in self.routes:
            return
        try:
            value = find_property(self.routes[key]).get()
        except Exception as problem:
            self.readings[key] = {"fault": str(problem)}
            return
        self.readings[key] = {"value": value}
        if key in self.trials:
            self.trials[key].notice_save()
        if key in self.trials and not alike(value, self.trials[key].read_back):
            self.yield_to_edit(key)

    def note_play(self, is_playing: bool) -> None:
        if self.is_playing and not is_playing:
            for trial in self.trials.values():
                trial.end_play()
        self.is_playing = is_playing
        while self.deferred and not is_playing:
            self.settle(self.deferred.pop())

    def tick(self) -> None:
        TABLES.tick()
        if self.is_playing:
            self.reach_instances()
        elif self.dirty:
            self.pay()
        count = READS_A_TICK if len(self.readings) == len(self.routes) else FIRST_READS_A_TICK
        for _ in range(min(count, len(self.to_read))):
            key = self.to_read[0]
            self.to_read.rotate(-1)
            self.passed_over[key] = (self.passed_over.get(key, 0) + 1) % TURNS_AFTER_A_FAULT
            if "fault" not in self.readings.get(key, {}) or self.passed_over[key] == 0:
                self.read(key)

    def reach_instances(self) -> None:
        by_asset: dict[str, list[unreal.Object]] = {}
        for trial in self.trials.values():
            path = trial.asset.get_path_name()
            if path not in by_asset:
                by_asset[path] = trial.instances()
            trial.reach(by_asset[path])

    def pay(self) -> None:
        """Saves what is dirty. Every trial is lifted meanwhile, or it would be saved with its asset."""
        TABLES.forget()
        for key in {*self.trials, *self.dirty}:
            # A property that cannot be read fails below, with its reason.
            with suppress(Exception):
                self.yield_to_edit(key)
        lifted = list(self.trials)
        for key in lifted:
            try:
                self.put_back(key)
            except Exception as problem:
                self.refusals[key] = str(problem)
        dirty, self.dirty = self.dirty, {}
        written: dict[unreal.Object, dict[str, Json]] = {}
        with unreal.ScopedEditorTransaction("Save Arcbench values"):
            for key, save in dirty.items():
                try:
                    found, setting = find_property(save.route), save.setting
                    read_back = found.expect(setting.value) if setting.enabled else save.route.get("whenDisabled")
                    found.set(setting.value, setting.enabled)
                    written.setdefault(found.asset, {})[key] = read_back
                except Exception as problem:
                    self.fail([key], problem)
        for asset, read_backs in written.items():
            try:
                compile_and_save(asset)
                for key, read_back in read_backs.items():
                    find_property(dirty[key].route).verify(read_back)
            except Exception as problem:
                self.fail(list(read_backs), problem)
        for key in {*dirty, *lifted}:
            self.settle(key)

    def fail(self, keys: list[str], problem: Exception) -> None:
        self.save_faults.update(dict.fromkeys(keys, str(problem)))
        unreal.log_error(f"Arcbench: {problem}")

    def outcome(self, key: str) -> dict[str, Json]:
        """What became of the values that were asked for."""
        trial = self.trials.get(key)
        told: dict[str, Json] = {}
        if key in self.refusals:
            told["refusal"] = self.refusals[key]
        elif key in self.deferred:
            told["waits"] = "a table is filled only between plays"
        elif trial and trial.lag and trial.is_from_this_play:
            told["waits"] = trial.lag
        elif trial and trial.lag:
            told["refusal"] = f"the game's own copy takes it only after a save: {trial.lag}"
        if key in self.tried:
            told["tried"] = {"value": self.tried[key]["value"], "turn": self.tried[key]["turn"]}
        if key in self.kept and key not in self.dirty:
            told["kept"] = {"turn": self.kept[key]["turn"], "fault": self.save_faults.get(key)}
        return told

    def report(self) -> dict[str, Json]:
        asked = {*self.tried, *self.kept}
        return {key: {**read, **self.outcome(key)} if key in asked else read for key, read in self.readings.items()}

    def dirty_state(self) -> DirtyState:
        """What the next start must know, should this editor end now. That includes a tried value on disk."""
        dirty = {key: WaitingSave.undoing(trial) for key, trial in self.trials.items() if trial.is_on_disk} | self.dirty
        return {
            "turns": {key: turn for key, turn in self.turns.items() if key not in self.save_faults},
            "owed": {
                key: (one.route, one.setting.value, one.setting.enabled, one.replaces) for key, one in dirty.items()
            },
        }

    def inherit(self, state: DirtyState) -> None:
        self.turns = dict(state["turns"])
        self.dirty = {
            # An earlier plugin did not record what a save replaces.
            key: WaitingSave(route, Setting(value, enabled), next(iter(replaces), []))
            for key, (route, value, enabled, *replaces) in state["owed"].items()
        }
