import { groupBy } from '#core/base/group-by';
import { entryOf, hasRole } from '#core/document/project';
import { levelPullOf } from '#core/document/pulled-level';
import { countOf, listSome } from '#core/fields/format';
import type { WholePlan } from '#core/unreal/pull/whole-pull';
import { addMeshFiles } from '../host/mesh-files';
import type { LevelResult } from './types';

/** A level is saved after its mesh, so that it never names a file that is not there. */
export const saveMeshes = (folder: string, { levels }: WholePlan): Promise<unknown> => {
  const meshes = new Map(levels.flatMap(({ mesh }) => (mesh ? [[mesh.path, mesh.base64] as const] : [])));
  const files = [...meshes].map(([path, base64]) => ({ path, bytes: Buffer.from(base64, 'base64') }));
  return addMeshFiles(folder, files, true);
};

export const levelResults = ({ workspace, levels }: WholePlan): LevelResult[] =>
  levels.flatMap(({ id, isNew, hasChanged, path, scenario }) => {
    const entry = entryOf(workspace, id);
    if (!hasRole('level')(entry)) return [];
    return {
      level: entry.document.name,
      path,
      outcome: isNew ? 'created' : hasChanged ? 'updated' : 'unchanged',
      scenario: entryOf(workspace, scenario ?? null)?.document.name ?? null,
      leftOut: (levelPullOf(entry.document)?.leftOut ?? []).flatMap(({ reason, actors }) =>
        actors.map((actor) => ({ actor, reason })),
      ),
    };
  });

export function describeLevel({ level, path, outcome, scenario, leftOut }: LevelResult): string[] {
  const says = {
    created: `Made the level ${level} from ${path}${scenario ? `, and the scenario ${scenario}` : ''}.`,
    updated: `Updated the level ${level} from ${path}.`,
    unchanged: `The level ${level} is as ${path}.`,
  };
  return [
    says[outcome],
    ...(leftOut.length > 0
      ? [`It leaves out all or part of ${countOf(new Set(leftOut.map(({ actor }) => actor)).size, 'actor')}:`]
      : []),
    ...[...groupBy(leftOut, ({ reason }) => reason)].map(
      ([reason, all]) => `  ${listSome(all.map(({ actor }) => actor))}: ${reason}`,
    ),
  ];
}

export const groundNotes = ({ workspace, levels }: WholePlan): string[] =>
  levels.flatMap(({ id, overVoid }) =>
    overVoid
      ? `${entryOf(workspace, id)?.document.name} has nothing solid under its start. Add a box whose top is at Z = ${Math.round(overVoid[2])}, or a glTF export of what was left out.`
      : [],
  );
