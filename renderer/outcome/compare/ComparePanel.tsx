import { Pin as PinIcon, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatMetric } from '#core/analysis/targets';
import { slotsOf, variablesOn } from '#core/analysis/variables';
import { entriesOfKind } from '#core/document/project';
import { formatValue } from '#core/fields/format';
import { type Json, valueAt } from '#core/json';
import { featureOf } from '../../features/features';
import { projectIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { IconButton } from '../../ui/IconButton';
import { Menu, type MenuItem } from '../../ui/Menu';
import { tinted } from '../../ui/tint';
import { metricsOn, type PanelProps } from '../fields';
import { ghostSources, pin, pinThis, unpin, useComparison, useGhostsOf } from './ghosts';
import { Review } from './Review';

export function ComparePanel({ preview }: PanelProps): ReactNode {
  const state = useEditor();
  const { pins, showSaved } = useComparison();
  const sources = ghostSources(state, preview, pins, showSaved);
  const ghosts = useGhostsOf(preview);
  const described = metricsOn(preview);
  const names = new Set([...featureOf(preview).readout.map(({ metric }) => metric), ...Object.keys(described)]);

  const assets = Object.keys(preview.scenario.document.type.assets).flatMap((kind) =>
    entriesOfKind(projectIn(state), kind).filter(({ id }) => id !== preview.used.get(kind)?.id),
  );
  const assetItems = (): MenuItem[] =>
    assets.map(({ id, document: { name } }) => ({ label: name, run: () => pin(preview, name, { assetId: id }) }));

  return (
    <div className="outcome halves">
      <section aria-label="Pins">
        <header>
          <button
            type="button"
            className="button small"
            title="Keep this run as a ghost"
            onClick={() => pinThis(preview)}
          >
            <PinIcon aria-hidden />
            Pin This
          </button>
          <Menu items={assetItems}>
            <button type="button" className="button small" disabled={assets.length === 0}>
              Pin an Asset
            </button>
          </Menu>
          <label className="choice soft" title="An edited asset leaves its saved version as a ghost">
            <input
              type="checkbox"
              checked={showSaved}
              onChange={() => useComparison.setState({ showSaved: !showSaved })}
            />
            Ghost of Saved
          </label>
        </header>
        <table className="figures" aria-label="Figures compared">
          <thead>
            <tr>
              <td />
              <th scope="col">Now</th>
              {sources.map(({ name, tint, pin: pinned }) => (
                <th key={tint} scope="col" className="tinted" style={tinted(tint)}>
                  {name}
                  {pinned && <IconButton small icon={X} label={`Unpin ${name}`} onClick={() => unpin(pinned)} />}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {variablesOn(preview).map((variable) => {
              const [slot = []] = slotsOf(preview, variable);
              const values = sources.map(({ input }) => valueAt(input as unknown as Json, slot) ?? variable.value);
              if (values.every((value) => value === variable.value)) return null;
              return (
                <tr key={variable.name}>
                  <th scope="row">
                    <b>{variable.field.label}</b>
                  </th>
                  <td>{formatValue(variable.field, variable.value)}</td>
                  {sources.map(({ tint }, index) => (
                    <td key={tint} className="tinted" style={tinted(tint)}>
                      {formatValue(variable.field, values[index] ?? null)}
                    </td>
                  ))}
                </tr>
              );
            })}
            {[...names].map((name) => {
              const metric = described[name];
              if (!metric) return null;
              const now = preview.isDraft ? '…' : formatMetric(metric, preview.run.metrics[name] ?? null);
              return (
                <tr key={name}>
                  <th scope="row">{metric.label}</th>
                  <td>{now}</td>
                  {sources.map(({ tint }) => {
                    const ghost = ghosts.find((candidate) => candidate.tint === tint && !candidate.stale);
                    const text = ghost ? formatMetric(metric, ghost.run.metrics[name] ?? null) : '…';
                    return (
                      <td key={tint} className={text === now ? 'faint' : 'tinted'} style={tinted(tint)}>
                        {text}
                      </td>
                    );
                  })}
                </tr>
              );
            })}
          </tbody>
        </table>
      </section>
      <Review />
    </div>
  );
}
