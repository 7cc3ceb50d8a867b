import type { Json, JsonObject } from '../base/json';

/** Whether a text is the name of a field, of any kind. */
export type IsKnown = (heading: string) => boolean;

/** All that the reading of a table is told of what the table is for. */
export interface Vocabulary {
  readonly isKnown: IsKnown;
  /** Whether a heading is a field's own name, and not one that the user has matched. */
  namesField(heading: string): boolean;
  /** Whether a key of JSON is a word for rows, such as `grenades`. */
  namesRows(key: string): boolean;
  /** Whether a group may give these fields another meaning, as Headshot does, and does not only sort them. */
  qualifies(group: string, headings: readonly string[]): boolean;
  /** Whether JSON is an object that holds several values, and is not itself one, as a vector is. */
  isGroup(value: Json | undefined): value is JsonObject;
  /** An object's values, each by its path. */
  cellsOf(properties: JsonObject): [column: string, value: Json][];
  /** The same for a cell whose text spells out such an object. */
  membersIn(cell: string, heading: string): [column: string, value: Json][] | undefined;
}
