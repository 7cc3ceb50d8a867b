/// <reference path="../raw.d.ts" />
import { printFile } from '../../document/edit/print-json';
import { SCRIPT_MODULES } from '../export/script-source';
import init from '../python/arcbench/__init__.py?raw';
import instances from '../python/arcbench/instances.py?raw';
import ledger from '../python/arcbench/ledger.py?raw';
import link from '../python/arcbench/link.py?raw';
import mailbox from '../python/arcbench/mailbox.py?raw';
import recorder from '../python/arcbench/recorder.py?raw';
import selftest from '../python/arcbench/selftest.py?raw';
import throttle from '../python/arcbench/throttle.py?raw';
import trial from '../python/arcbench/trial.py?raw';
import startUp from '../python/init_unreal.py?raw';

const { script: _commandLine, ...shared } = SCRIPT_MODULES;
const MODULES = {
  __init__: init,
  ...shared,
  instances,
  ledger,
  link,
  mailbox,
  recorder,
  selftest,
  throttle,
  trial,
};

const DESCRIPTOR = {
  FileVersion: 3,
  FriendlyName: 'Arcbench',
  Description: 'The live link to Arcbench. It runs only in the editor, and adds nothing to a packaged game.',
  Category: 'Editor',
  // Unreal looks for a plugin's Python in its content folder.
  CanContainContent: true,
  EnabledByDefault: true,
  Plugins: [{ Name: 'PythonScriptPlugin', Enabled: true, TargetAllowList: ['Editor'] }],
};

/** By path, from the plugin's folder. */
export const PLUGIN_FILES: Readonly<Record<string, string>> = {
  'Arcbench.uplugin': printFile(DESCRIPTOR),
  'Content/Python/init_unreal.py': startUp,
  ...Object.fromEntries(Object.entries(MODULES).map(([name, text]) => [`Content/Python/arcbench/${name}.py`, text])),
};
