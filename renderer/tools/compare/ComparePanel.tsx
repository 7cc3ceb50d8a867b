import { Pin as PinIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { hasRole } from '#core/document/project';
import { entryIn, slotFor } from '#core/document/stage/stage';
import { featureOf } from '../../features/features';
import { projectIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { useGhostSources, useGhostsOf } from '../../state/ghosts';
import { pin, pinThis, unpin, usePins } from '../../state/pins';
import { Button } from '../../ui/Button';
import { IconButton } from '../../ui/IconButton';
import { Menu, type MenuItem } from '../../ui/Menu';
import { SeverityIcon } from '../../ui/SeverityIcon';
import { tinted } from '../../ui/tint';
import type { PanelProps } from '../panel';
import type { ComparisonRow } from './comparison';
import { comparedMetrics, differingInputs } from './comparison';
import { Review } from './Review';

export function ComparePanel({ preview }: PanelProps): ReactNode {
  const state = useEditor();
  const { showSaved } = usePins();
  const sources = useGhostSources();
  const leading = featureOf(preview).readout.map(({ metric }) => metric);
  const rank = ({ key }: ComparisonRow): number => (leading.includes(key) ? leading.indexOf(key) : leading.length);
  const metrics = comparedMetrics(preview, sources, useGhostsOf(preview)).sort((a, b) => rank(a) - rank(b));
  const assets = projectIn(state)
    .entries.filter(hasRole('asset'))
    .filter(({ id, document }) => {
      const slot = slotFor(preview.scenario.document, document);
      return slot !== undefined && entryIn(preview, slot)?.id !== id;
    });
  const assetItems = (): MenuItem[] =>
    assets.map(({ id, document }) => ({
      label: document.name,
      run: () => pin(preview, { type: 'assets', assetIds: [id] }),
    }));

  const row = ({ key, label, cells: [now, ...theirs], staleCells }: ComparisonRow, isInput: boolean): ReactNode => (
    <tr key={key}>
      <th scope="row">{isInput ? <b>{label}</b> : label}</th>
      <td aria-busy={staleCells?.[0]}>{now}</td>
      {sources.map(({ key: column }, index) => (
        <td key={column} aria-busy={staleCells?.[index + 1]} className={theirs[index] === now ? 'faint' : undefined}>
          {theirs[index]}
        </td>
      ))}
    </tr>
  );

  return (
    <div className="outcome halves">
      <section aria-label="Pins">
        <header>
          <Button
            small
            icon={PinIcon}
            label="Pin This"
            title="Keep this run as a ghost"
            onClick={() => pinThis(preview)}
          />
          <Menu items={assetItems}>
            <Button small label="Pin an Asset" disabled={assets.length === 0} />
          </Menu>
          <label className="choice soft" title="An edit leaves the baseline’s version as a ghost">
            <input type="checkbox" checked={showSaved} onChange={() => usePins.setState({ showSaved: !showSaved })} />
            Ghost of {state.baseline ? 'Baseline' : 'Saved'}
          </label>
        </header>
        <table className="figures" aria-label="Figures compared">
          <thead>
            <tr>
              <td />
              <th scope="col">Now</th>
              {sources.map(({ key, name, tint, pinId, fault }) => (
                <th key={key} scope="col" style={tinted(tint)} title={fault && `It cannot be run. ${fault}`}>
                  {fault && <SeverityIcon severity="error" />}
                  <span className="swatch" />
                  {name}
                  {pinId !== undefined && (
                    <IconButton small icon={X} label={`Unpin ${name}`} onClick={() => unpin(pinId)} />
                  )}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {differingInputs(preview, sources).map((input) => row(input, true))}
            {metrics.map((metric) => row(metric, false))}
          </tbody>
        </table>
      </section>
      <Review />
    </div>
  );
}
