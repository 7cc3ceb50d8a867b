import { fail, type Result, succeed } from '../base/result';
import { type AssetDocument, isSet } from '../document/document';
import { hasRole, lineOf, type Project } from '../document/project';
import type { Stage } from '../document/stage/stage';
import { listSome } from '../fields/format';
import { shortName } from '../fields/short-name';
import { plainName } from '../fields/suggest';
import { leavesItsPlace, type Recording } from './engine-log';

// A log holds everything with a projectile's movement: other weapons, and pickups that lie still for minutes.

export const moves = ({ points }: Recording): boolean => leavesItsPlace(points);

/** `BP_Frag` of `BP_Frag_C_7 (role 3)` */
const blueprintOf = ({ name }: Recording): string => name.replace(/(_C)?(_\d+)?( \(role .*)?$/, '');

/** What an asset says that its Blueprint is called, the surest first. A class that it does not set is only a default. */
function blueprintNames(asset: AssetDocument): { readonly own: string[]; readonly assumed: string[] } {
  const classes = Object.entries(asset.fields).flatMap(([key, field]) =>
    'isClass' in field && field.isClass ? key : [],
  );
  const named = (keys: readonly string[]): string[] => keys.map((key) => shortName(String(asset.values[key])));
  const linked = Object.values(asset.links).map((path) => shortName(String(path)));
  return {
    own: [...linked, ...named(classes.filter((key) => isSet(asset, key))), `BP_${asset.name}`, asset.name].map(
      plainName,
    ),
    assumed: named(classes).map(plainName),
  };
}

/**
 * The flight to hold a run against, of some that are in order of length, or why the user must choose. It is the longest of
 * the Blueprint of an asset on stage, or else of the only Blueprint that moves, unless that is another asset's.
 */
export function chooseFlight(
  recordings: readonly Recording[],
  run?: { readonly project: Project; readonly stage: Omit<Stage, 'input'> },
): Result<Recording> {
  const moving = recordings.filter(moves);
  const [longest] = moving;
  if (!longest) return fail(`Nothing moves in ${listSome([...new Set(recordings.map(blueprintOf))])}.`);
  if (!run) return succeed(longest);

  const staged = run.stage.slots.flatMap(({ entry }) => (entry ? lineOf(entry) : [])).filter(hasRole('asset'));
  const names = staged.map(({ document }) => blueprintNames(document));
  const blueprints = [...new Set(moving.map(blueprintOf))];
  const blueprint = [...names.flatMap(({ own }) => own), ...names.flatMap(({ assumed }) => assumed)]
    .map((name) => blueprints.find((other) => plainName(other) === name))
    .find((found) => found !== undefined);
  const flight = moving.find((recording) => blueprintOf(recording) === blueprint);
  if (flight) return succeed(flight);

  if (blueprints.length > 1)
    return fail(`The log has ${listSome(blueprints)}, and no asset in this scenario names one as its Blueprint.`);
  const owner = run.project.entries
    .filter(hasRole('asset'))
    .find(({ document }) => blueprintNames(document).own.includes(plainName(blueprintOf(longest))));
  return owner
    ? fail(
        `Only ${blueprintOf(longest)} moves in the log, and it belongs to ${owner.document.name}, which is not in this scenario.`,
      )
    : succeed(longest);
}
