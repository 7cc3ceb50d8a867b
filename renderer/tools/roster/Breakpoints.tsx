// biome-ignore-all lint/a11y/useSemanticElements: the rows are virtual, and so cannot be a table's
// biome-ignore-all lint/a11y/useFocusableInteractive: each cell holds a button
import './table.css';
import './breakpoints.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type MouseEvent, type ReactNode, useEffect, useRef } from 'react';
import { describeBreakpoint, mainKindOf } from '#core/analysis/roster';
import { formatMetric } from '#core/analysis/targets';
import { simulatedValues } from '#core/document/classes/simulated';
import { type AssetEntry, hasRole, lineOf } from '#core/document/project';
import { entryIn, metricsOn } from '#core/document/stage/stage';
import { countOf, formatNumber } from '#core/fields/format';
import type { Combat, Matchup } from '#core/kinds/capabilities';
import { ENEMY_SLOT, type Enemy } from '#core/kinds/enemy';
import { withAsset } from '#core/kinds/slots';
import { tidy } from '#core/math/scalar';
import { featureOf } from '../../features/features';
import { assetsForSlot, simulatedEdit, simulatedLabel } from '../../state/classes';
import { useEditor } from '../../state/editor';
import { applyEdit } from '../../state/edits';
import { useGhostSources } from '../../state/ghosts';
import { PIN_TINTS } from '../../state/pins';
import { selectionIn } from '../../state/selection';
import { Button } from '../../ui/Button';
import type { PanelProps } from '../panel';
import { heatAmong } from './cell-marks';
import { RowName } from './RowName';
import { describeVitals, enemiesIn, type RosterRun, resultOf, rosterRunIn, selectRows, toggleRow } from './roster';
import { rowsIn, useRoster } from './roster-view';
import { useRowResults } from './use-rows';

/** px */
const ROW = 34;
const HEADINGS = 22;

const chart = (enemy: AssetEntry | undefined): void => useRoster.setState({ charted: enemy?.document.name ?? '' });

/** Each weapon against each enemy: what it takes to kill it, and how far that is from the next step. */
export function Breakpoints({ preview }: PanelProps): ReactNode {
  const state = useEditor();
  const ghosts = useGhostSources();
  const scroller = useRef<HTMLDivElement>(null);
  const charted = useRoster((roster) => roster.charted);
  const { document } = preview.scenario;
  const assets = rowsIn(state, mainKindOf(document), assetsForSlot);
  const enemies = enemiesIn(state);
  const run = rosterRunIn(state, assets, enemies);
  const rows = useVirtualizer({
    count: assets.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW,
    paddingStart: HEADINGS,
    scrollPaddingStart: HEADINGS,
    overscan: 4,
  });
  useRowResults(run, assets, rows.getVirtualItems());
  const leadAt = assets.findIndex(({ id }) => id === entryIn(preview, mainKindOf(document))?.id);
  const lead = assets[leadAt];
  useEffect(() => rows.scrollToIndex(Math.max(0, leadAt)), [rows, leadAt]);
  const { combat } = document.type;
  if (!run || !combat) return <p className="empty">This appears once there is a weapon to judge.</p>;

  const described = metricsOn(preview);
  const [main = '', count = ''] = combat.metrics;
  const columns = enemies.length > 0 ? enemies : [undefined];
  const chosen =
    [charted, ...preview.slots.map(({ entry }) => entry?.document.name)]
      .map((name) => enemies.findIndex((enemy) => enemy.document.name === name))
      .find((at) => at >= 0) ?? (columns.length - 1) >> 1;

  const matchupOf = (asset: AssetEntry, column: number): Matchup | undefined => {
    const { outcome } = resultOf(run, asset);
    return outcome?.ok ? outcome.value[column] : undefined;
  };
  const heats = columns.map((_, column) => heatAmong(assets.map((asset) => matchupOf(asset, column)?.metrics[main])));

  // With one asset selected, its family stands for its tiers. A weapon with no family is held against all.
  const selected = assets.filter(({ id }) => selectionIn(state).includes(id));
  const family = assets.filter((asset) => lead && lineOf(asset).at(-1)?.id === lineOf(lead).at(-1)?.id);
  const lines = (selected.length > 1 ? selected : family.length === 1 && combat.ranges?.length ? assets : family)
    .filter(
      (asset, index) => (asset === lead || index < PIN_TINTS.length) && resultOf(run, asset).outcome?.ok !== false,
    )
    .map((asset, index) => {
      const { input } = run.stageOf(asset);
      const enemy = enemies[chosen] && simulatedValues(enemies[chosen].document);
      return {
        name: asset.document.name,
        tint:
          asset === lead
            ? ('path' as const)
            : (ghosts.find(({ assetId }) => assetId === asset.id)?.tint ?? PIN_TINTS[index] ?? 'dummy'),
        input: enemy ? withAsset(input, ENEMY_SLOT, enemy as Enemy) : input,
      };
    });
  const { KillChart } = featureOf(preview);
  const dealer =
    combat.damage.slot === mainKindOf(document) ? undefined : entryIn(preview, combat.damage.slot)?.document.name;

  function press(event: MouseEvent, asset: AssetEntry, enemy: AssetEntry | undefined): void {
    if (enemy) chart(enemy);
    if (event.ctrlKey || event.metaKey) toggleRow(asset.id);
    else selectRows([asset.id]);
  }

  return (
    <div className="breakpoints">
      <section aria-label="Breakpoints">
        <div
          ref={scroller}
          className="scroll cells matchups figures"
          role="table"
          aria-label="Weapons against enemies"
          style={{ '--enemies': columns.length }}
        >
          <div style={{ height: rows.getTotalSize() }}>
            <div role="row" className="headings">
              <div
                role="columnheader"
                className="clip faint"
                title={`${described[main]?.help} Every row is run in ${document.name}${dealer ? `, with ${dealer}` : ''}.`}
              >
                {described[main]?.label}
                {dealer && <small> with {dealer}</small>}
              </div>
              {columns.map((enemy, column) => (
                <div key={enemy?.id ?? ''} role="columnheader" aria-current={column === chosen}>
                  <button type="button" className="clip" onClick={() => chart(enemy)}>
                    {enemy ? enemy.document.name : 'Default character'}{' '}
                    {enemy && <span className="faint">{describeVitals(enemy)}</span>}
                  </button>
                </div>
              ))}
            </div>
            {rows.getVirtualItems().flatMap(({ index, start }) => {
              const asset = assets[index];
              if (!asset) return [];
              const { outcome, isStale } = resultOf(run, asset);
              return (
                <div
                  key={asset.id}
                  role="row"
                  aria-label={asset.document.name}
                  aria-busy={isStale}
                  style={{ top: start }}
                >
                  <div role="rowheader">
                    <button type="button" onClick={(event) => press(event, asset, undefined)}>
                      <RowName asset={asset} />
                    </button>
                  </div>
                  {columns.map((enemy, column) => {
                    const matchup = matchupOf(asset, column);
                    const [figure = null, strikes = null] = [matchup?.metrics[main], matchup?.metrics[count]];
                    const metric = described[main];
                    const next = matchup?.breakpoint;
                    return (
                      <div
                        key={enemy?.id ?? ''}
                        role="cell"
                        aria-current={asset === lead && column === chosen}
                        style={isStale ? {} : heats[column]?.(figure)}
                      >
                        <button
                          type="button"
                          title={
                            outcome?.ok === false
                              ? `It cannot be run. ${outcome.error}`
                              : next
                                ? describeBreakpoint(next, combat, enemy?.document.name ?? null)
                                : undefined
                          }
                          onClick={(event) => press(event, asset, enemy)}
                        >
                          {!matchup || !metric ? (
                            <span className="faint">{outcome ? 'Cannot be run' : '…'}</span>
                          ) : strikes === null ? (
                            <span className="faint">Cannot kill</span>
                          ) : (
                            <>
                              <span className="clip">
                                {figure !== null && <b>{formatMetric(metric, figure)} </b>}
                                {countOf(Number(strikes.toFixed(1)), combat.strike)}
                              </span>
                              {next && (
                                <span className="clip next-step">
                                  +{formatNumber(next.moreDamage)} damage kills in {next.killsIn}
                                </span>
                              )}
                            </>
                          )}
                        </button>
                      </div>
                    );
                  })}
                </div>
              );
            })}
          </div>
        </div>
        {lead && <NextStep run={run} combat={combat} asset={lead} column={chosen} />}
      </section>
      {KillChart && <KillChart preview={preview} lines={lines} enemy={enemies[chosen]?.document.name} />}
    </div>
  );
}

/** The chosen cell's breakpoint in words, and the edit that reaches it. */
function NextStep({
  run,
  combat,
  asset,
  column,
}: {
  readonly run: RosterRun;
  readonly combat: Combat;
  readonly asset: AssetEntry;
  readonly column: number;
}): ReactNode {
  const { outcome, isStale } = resultOf(run, asset);
  const matchup = outcome?.ok && !isStale ? outcome.value[column] : undefined;
  const next = matchup?.breakpoint;
  const dealer = entryIn(run.stageOf(asset), combat.damage.slot);
  const { key } = combat.damage;
  const words = next
    ? `${describeBreakpoint(next, combat, run.enemies[column]?.document.name ?? null)}.`
    : matchup
      ? `More damage would not save a ${combat.strike}.`
      : '';
  return (
    <footer className="row">
      <output className="grow clip" aria-label="Next breakpoint" title={words}>
        <b>{asset.document.name}:</b> {words}
      </output>
      {next && hasRole('asset')(dealer) && (
        <Button
          small
          label={`Add to ${dealer.document.name}`}
          title={`Adds that to ${dealer.document.name}’s ${simulatedLabel(dealer, key)}`}
          onClick={() =>
            applyEdit(
              simulatedLabel(dealer, key),
              simulatedEdit(dealer, key, tidy(Number(simulatedValues(dealer.document)[key]) + next.moreDamage)),
            )
          }
        />
      )}
    </footer>
  );
}
