import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { EXPORT_SORTS } from '#core/unreal/earlier-export';
import { keyOf, readState, writeState } from './state-files';
import { userDataFolder } from './user-folder';

// What this user last exported to a folder. An export's own text usually shows that it is one, but not after the
// project's property names have changed. The record lies outside the folder, so the game's data gains no file.

const schema = z.array(z.tuple([z.string(), z.object({ hash: z.string(), sort: z.enum(EXPORT_SORTS) })]));

/** By file name. */
export type ExportRecord = Map<string, z.output<typeof schema>[number][1]>;

const locationFor = async (folder: string): Promise<string> =>
  join(userDataFolder(), 'exports', `${keyOf(await realpath(folder))}.json`);

/** One that is missing or damaged is empty. */
export const readExportRecord = (folder: string): Promise<ExportRecord> =>
  locationFor(folder)
    .then(async (location) => new Map(await readState(schema, location)))
    .catch(() => new Map());

/** An export works without it, as on a build machine with no home folder. */
export const keepExportRecord = (folder: string, record: ExportRecord): Promise<void> =>
  locationFor(folder)
    .then((location) => writeState(location, [...record]))
    .catch(() => undefined);
