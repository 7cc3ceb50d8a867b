import './volley.css';
import { Dices, Repeat2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { removeValue } from '#core/document/edit/fields';
import { asVolley } from '#core/kinds/volley/as-volley';
import { isRandom } from '#core/kinds/volley/hit-sample';
import { MAX_SEED } from '#core/kinds/volley/volley-fields';
import { savedValueAt } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { applyEdit, setting } from '../../state/edits';
import { Button } from '../../ui/Button';
import { steady } from '../../ui/steady';
import { tinted } from '../../ui/tint';
import { setupEdit, setupPlace } from '../stage-edits';
import { endsByReason, type VolleyProps, volleyEditor } from './volley-preview';

const REPEATS = 4;

const SteadyButton = steady(Button);

/** The seed after all those that this many volleys use. It skips 0, which in an asset means no seed. */
const nextSeed = (seed: number, volleys: number): number => (seed + volleys > MAX_SEED ? 1 : seed + volleys || 1);

/** Repeating fire, a new draw of the pellets, and the key to why the shots ended. */
export function VolleyTools({ preview }: VolleyProps): ReactNode {
  const input = asVolley(preview.input);
  const { assets, setup } = input;
  const { Pattern, RandomSeed } = assets.volley;
  const isSeeded = Pattern === 'RandomCone' && RandomSeed !== 0 && (assets.volley.Count > 1 || !assets.weapon);
  const isRolled = assets.weapon ? isRandom(input) || Boolean(setup.headshotShare) : Pattern === 'RandomCone';
  const repeating = setup.volleys > 1;

  /** Toggling twice comes back to what is saved. */
  function toggleRepeat(): void {
    const place = setupPlace(preview, ['volleys']);
    const saved = savedValueAt(useEditor.getState(), place);
    const volleys = repeating ? 1 : typeof saved === 'number' && saved > 1 ? saved : REPEATS;
    applyEdit(
      'Repeat Fire',
      volleys === 1 && saved === undefined ? (workspace) => removeValue(workspace, place) : setting(place, volleys),
    );
  }

  function reroll(): void {
    const inAsset = isSeeded && volleyEditor(preview)?.('RandomSeed', nextSeed(RandomSeed, 1));
    applyEdit('Re-roll', inAsset || setupEdit(preview, ['previewSeed'], nextSeed(setup.previewSeed, setup.volleys)));
  }

  return (
    <div className="hud feature-tools" data-hud>
      <SteadyButton
        quiet
        icon={Repeat2}
        label="Repeat Fire"
        aria-pressed={repeating}
        title={`Fires again and again, at the ${assets.weapon ? 'weapon' : 'scenario'}’s Fire Rate`}
        onClick={toggleRepeat}
      />
      {Pattern === 'Radial' && repeating && (
        <SteadyButton
          quiet
          label="Interleave"
          aria-pressed={setup.interleave}
          title="Turns every second nova by half a step"
          onClick={() => applyEdit('Interleave', setupEdit(preview, ['interleave'], !setup.interleave))}
        />
      )}
      {isRolled && (
        <SteadyButton
          quiet
          icon={Dices}
          label="Re-roll"
          title={!isSeeded ? 'Takes the scenario’s next Preview Seed' : 'Changes the asset’s Random Seed'}
          onClick={reroll}
        />
      )}
      {isSeeded && (
        <span className="tool-note warning">Seed {RandomSeed} is exported: the game always sprays alike</span>
      )}
      {!preview.isCoarse && (
        <ul className="endings figures" aria-label="Why the shots ended">
          {endsByReason(preview.run.trace)
            .filter(({ positions }) => positions.length > 0)
            .map(({ label, tint, hollow, positions }) => (
              <li key={label} className="ending" data-hollow={hollow} style={tinted(tint)}>
                {label} ×{positions.length}
              </li>
            ))}
        </ul>
      )}
      {setup.latency > 0 && (
        <span className="endings" title="It appears at the ring, and flies on past the real end">
          <span className="ending" data-hollow style={tinted('client')}>
            Client’s copy
          </span>
        </span>
      )}
    </div>
  );
}
