import type { JsonObject } from '#core/base/json';
import { grenadeFields } from '#core/kinds/grenade/fields';
import { throwSetup } from '#core/kinds/grenade/throw-setup';
import { findRoom } from '#core/level/character';
import { worldOf } from '#core/level/level';
import { roundTo } from '#core/math/scalar';
import { mapVector } from '#core/math/vector';
import { circleAround } from '../../scene/Lines';
import type { Feature } from '../feature';
import { aimEdit } from '../stage-edits';
import { CookTool } from './CookTool';
import { CounterplayPanel } from './Counterplay';
import { KillChart } from './KillChart';
import { ThrowCharts } from './ThrowCharts';
import { ThrowOverlay } from './ThrowOverlay';
import { ThrowScene } from './ThrowScene';
import { blastOf, throwFraming, throwSights } from './throw-framing';
import { throwGoals } from './throw-goals';
import type { ThrowPreview } from './throw-preview';
import { throwTimeline } from './throw-timeline';

export const throwFeature: Feature<ThrowPreview> = {
  readout: [
    { metric: 'firstContactDistance', tint: 'contact', otherwise: 'Airburst' },
    { metric: 'firstContactTime', tint: 'contact' },
    { metric: 'detonationDistance', tint: 'blast', otherwise: 'Dud' },
    { metric: 'apexHeight', tint: 'path' },
    { metric: 'killRadius', tint: 'kill' },
    { metric: 'selfDamage', tint: 'player' },
    { metric: 'pressToDetonation' },
  ],
  isCutShort: ({ run }) => run.trace.end.isCutShort === true,
  tints: [
    [grenadeFields.DamageInnerRadius, 'inner'],
    [grenadeFields.DamageOuterRadius, 'outer'],
    [grenadeFields.AreaRadius, 'fire'],
    [grenadeFields.MaxBounceSounds, 'contact'],
    [throwSetup.health, 'kill'],
    [throwSetup.runSpeed, 'client'],
    [throwSetup.reactionTime, 'client'],
  ],
  figures: throwSetup.dummies,
  Scene: ThrowScene,
  Overlay: ThrowOverlay,
  Tools: CookTool,
  KillChart,
  tabs: [
    { id: 'charts', label: 'Throw', Panel: ThrowCharts },
    { id: 'own-counterplay', label: 'Counterplay', Panel: CounterplayPanel },
  ],
  orbitPitch: -19,
  orbitYaw: 30,
  setupShare: 37,

  timeline: throwTimeline,

  framing: throwFraming,

  sights: throwSights,

  closeUp: blastOf,

  viewpoint: ({ input }) => input.setup,

  aim: aimEdit,

  goals: throwGoals,

  rings({ trace: { detonation }, metrics: { killRadius } }) {
    if (!detonation || !killRadius) return [];
    return [circleAround(detonation.position, killRadius, 36).map((position) => ({ t: detonation.t, position }))];
  },

  unknowns: [grenadeFields.Bounciness, grenadeFields.Friction, grenadeFields.ProjectileGravityScale],

  placeItem({ input: { assets, setup, level }, run: { trace } }, list): JsonObject | undefined {
    if (list === throwSetup.zones) return { center: mapVector(trace.end.position, (part) => roundTo(part, 10)) };
    if (list !== throwSetup.dummies) return undefined;
    const others = [setup.eye, ...setup.dummies.map(({ position }) => position)];
    return {
      position: findRoom(worldOf(level), trace.end.position, assets.grenade.DamageOuterRadius / 2, others),
    };
  },
};
