import type { Settings } from '../../document/settings';
import { plainName } from '../../fields/suggest';
import type { Vocabulary } from '../../sheets/vocabulary';
import { fieldFinderOf, rememberedOf } from './mapping';
import { isOwnGroup } from './meanings';
import { cellsOf, isGroup, membersIn } from './members';

/** A heading that only may be a field, such as `Fuse Time (old)`, still shows where the headings are. */
export function withKnownHeadings(settings: Settings, mapped: readonly string[] = []): Vocabulary {
  const finders = settings.catalog.kinds.map((kind) => ({ kind, find: fieldFinderOf(kind, settings) }));
  const remembered = settings.catalog.kinds.flatMap((kind) =>
    [...rememberedOf(kind, settings)].filter(([, key]) => key),
  );
  const given = new Set([...mapped.map(plainName), ...remembered.map(([heading]) => heading)]);
  const known = new Map<string, boolean>();
  return {
    isKnown(heading) {
      if (!/\p{L}/u.test(heading)) return mapped.includes(heading);
      const isKnown =
        known.get(heading) ?? (given.has(plainName(heading)) || finders.some(({ find }) => find(heading)));
      known.set(heading, isKnown);
      return isKnown;
    },
    qualifies: (group, headings) =>
      !finders.some(({ kind, find }) => headings.map(find).some((one) => one && isOwnGroup(group, one, kind.label))),
    namesRows: (key) => settings.catalog.kinds.some(({ plural }) => plainName(plural) === plainName(key)),
    isGroup,
    cellsOf,
    membersIn,
    namesField: (heading) => finders.some(({ find }) => find(heading)),
  };
}
