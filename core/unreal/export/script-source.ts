/// <reference path="../raw.d.ts" />

import assets from '../python/arcbench/assets.py?raw';
import curves from '../python/arcbench/curves.py?raw';
import editor from '../python/arcbench/editor.py?raw';
import fields from '../python/arcbench/fields.py?raw';
import model from '../python/arcbench/model.py?raw';
import paths from '../python/arcbench/paths.py?raw';
import script from '../python/arcbench/script.py?raw';
import sync from '../python/arcbench/sync.py?raw';
import tables from '../python/arcbench/tables.py?raw';
import values from '../python/arcbench/values.py?raw';

/** The part of the package that the exported script needs. Each module comes after those that it imports. */
export const SCRIPT_MODULES = { model, editor, assets, paths, curves, values, tables, fields, sync, script };

const FUTURE = 'from __future__ import annotations\n';

/** A module is its description, then this import, and then its body. */
const partsOf = (module: string): string[] => module.replaceAll('\r\n', '\n').split(FUTURE);

/** One file, so that it can be run from anywhere. The modules share its names, so they need not import each other. */
export const SINGLE_SCRIPT = [
  `${partsOf(script)[0]}${FUTURE}`,
  ...Object.values(SCRIPT_MODULES).map((module) => partsOf(module)[1]?.replace(/^from \..*\n/gm, '')),
].join('\n');
