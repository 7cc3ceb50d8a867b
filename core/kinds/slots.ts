import { formatPath, type JsonPath, own } from '../base/json';
import type { FieldSet, ValuesOf } from '../fields/field';
import type { Finding } from '../fields/finding';
import type { AssetKind } from './kind';

// Every asset that a run uses is in a slot, and a slot has a name. A type's own slots are named after their kinds.
// One that the set-up declares, as a prop does, is named after its place there.

export interface Slot<Fields extends FieldSet = FieldSet> {
  readonly name: string;
  readonly kind: AssetKind<Fields>;
}

/** `setup.props[2].asset` */
export const setupSlotName = (path: JsonPath): string => formatPath(['setup', ...path]);

export const ownSlot = <Fields extends FieldSet>(kind: AssetKind<Fields>): Slot<Fields> => ({ name: kind.id, kind });

export const setupSlot = <Fields extends FieldSet>(kind: AssetKind<Fields>, ...path: JsonPath): Slot<Fields> => ({
  name: setupSlotName(path),
  kind,
});

interface WithAssets {
  readonly assets: Readonly<Record<string, object>>;
}

/** Undefined where the slot is empty. The cast holds because the resolver fills a slot only with its own kind. */
export const assetIn = <Fields extends FieldSet>(
  { assets }: WithAssets,
  slot: Slot<Fields>,
): ValuesOf<Fields> | undefined => own(assets, slot.name) as ValuesOf<Fields> | undefined;

/** Only this slot changes, even where another holds the same asset. */
export const withAsset = <Input extends WithAssets, Fields extends FieldSet>(
  input: Input,
  slot: Slot<Fields>,
  values: ValuesOf<Fields>,
): Input => ({ ...input, assets: { ...input.assets, [slot.name]: values } });

/** Says which slot's asset some findings are in, or with `setup`, that they are in the scenario. */
export const findingsAbout = (about: string, findings: readonly Finding[]) =>
  findings.map((finding) => ({ ...finding, about }));
