import {
  Bomb,
  Boxes,
  Clapperboard,
  Crosshair,
  File,
  FileX,
  Hand,
  type LucideIcon,
  Rocket,
  Shapes,
  Skull,
  Split,
  Sword,
  Timer,
  Weight,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { own } from '#core/base/json';
import { kindNamed } from '#core/kinds/catalog';
import { useEditor } from '../state/editor';

const ICONS: Readonly<Record<string, LucideIcon>> = {
  grenade: Bomb,
  weapon: Crosshair,
  grabbable: Weight,
  'grab-handle': Hand,
  equipment: Sword,
  'weapon-equip': Timer,
  volley: Split,
  projectile: Rocket,
  enemy: Skull,
  scenario: Clapperboard,
  level: Boxes,
  class: Shapes,
  broken: FileX,
};

/** A class's assets have the icon of the kind that they are previewed as. */
export const iconOf = (kind: string, { history } = useEditor.getState()): LucideIcon =>
  own(ICONS, kindNamed(history.committed.catalog, kind)?.class?.preview?.kind.id ?? kind) ?? File;

export function KindIcon({ kind }: { readonly kind: string }): ReactNode {
  const Icon = useEditor((state) => iconOf(kind, state));
  return <Icon aria-hidden className="soft" />;
}
