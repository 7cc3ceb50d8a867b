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
  Skull,
  Split,
  Sword,
  Timer,
  Weight,
} from 'lucide-react';
import type { ReactNode } from 'react';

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
  broken: FileX,
};

export const iconOf = (kind: string): LucideIcon => ICONS[kind] ?? File;

export function KindIcon({ kind }: { readonly kind: string }): ReactNode {
  const Icon = iconOf(kind);
  return <Icon aria-hidden className="soft" />;
}
