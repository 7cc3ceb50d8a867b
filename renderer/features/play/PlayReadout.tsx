import type { ReactNode } from 'react';
import { countOf, formatMeasure, formatMetres, formatNumber } from '#core/fields/format';
import { roundTo } from '#core/math/scalar';
import { useIsPlaying } from '../../state/playing';
import { Table } from '../../ui/Table';
import { tinted } from '../../ui/tint';
import type { ReadoutItem } from '../feature';
import { RunReadout } from '../RunReadout';
import type { PlayProps } from './game';
import { trailTint, useHud } from './hud';

export const PLAY_READINGS: readonly ReadoutItem[] = [
  { metric: 'thrown', tint: 'path' },
  { metric: 'fired' },
  { metric: 'kills', tint: 'kill' },
  { metric: 'firstKillTime', otherwise: 'Never' },
  { metric: 'selfDamage' },
  { metric: 'blockedCount' },
];

/** In live play, the last few throws and volleys. Otherwise the figures of the scenario. */
export const PlayReadout = ({ preview }: PlayProps): ReactNode =>
  useIsPlaying() ? <Trails /> : <RunReadout preview={preview} readings={PLAY_READINGS} />;

const HEADINGS = [
  undefined,
  { label: 'Air time', help: 'A grenade’s time to its first contact, or a volley’s to its first hit.' },
  { label: 'Blast at', help: 'How far from the player the grenade or the shot exploded, along the ground.' },
  'Damage',
];

function Trails(): ReactNode {
  const trails = useHud((hud) => hud.trails);
  if (trails.length === 0) return null;
  return (
    <div className="hud play-trails" data-hud>
      <Table className="figures" aria-label="Trails" headings={HEADINGS}>
        {trails.map(({ number, name, isOver, flightTime, reach, damage, kills, changes }) => (
          <tr key={number} style={tinted(trailTint(number))}>
            <th>
              <span className="clip">
                <b>{number}</b> {name}
              </span>
              {changes && (
                <small className="clip" title={changes}>
                  {changes}
                </small>
              )}
            </th>
            <td>{flightTime !== null ? formatMeasure(flightTime, 's') : isOver && '–'}</td>
            <td>{reach !== null ? formatMetres(reach) : isOver && '–'}</td>
            <td>
              {isOver
                ? `${formatNumber(roundTo(damage, 0.1))} hp${kills > 0 ? `, ${countOf(kills, 'kill')}` : ''}`
                : '…'}
            </td>
          </tr>
        ))}
      </Table>
    </div>
  );
}
