import { extent, range } from 'd3-array';
import { ChartNoAxesColumnIncreasing, Equal, UnfoldHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf, formatAmount, formatFixed, formatMeasure } from '#core/fields/format';
import { handLagByMass, NOTICEABLE_STEP, type Rung, rungsOf } from '#core/kinds/grab/ladder';
import { Chart } from '../../charts/Chart';
import { CHARACTER_WIDTH } from '../../charts/captions';
import { Curve, Marker, type Point, useScales } from '../../charts/marks';
import { placeLabel, type Rectangle } from '../../scene/label-layout';
import { isEnabled, runCommand } from '../../state/commands';
import { inspect } from '../../state/selection';
import { Button } from '../../ui/Button';
import { Table } from '../../ui/Table';
import { tinted } from '../../ui/tint';
import { entryOfBody, type GrabProps } from './live';
import { spaceOut, stepWanted } from './space-out';
import { useTestWeights } from './test-weights';

/** The objects on stage in order of weight, each by the lag that it gives the saved drag. */
export function LadderPanel({ preview }: GrabProps): ReactNode {
  const rungs = rungsOf(preview.input);
  const replays = useTestWeights(({ ladder }) => (ladder?.work.progress === 'done' ? ladder.results : undefined));
  const least = stepWanted(preview) ?? NOTICEABLE_STEP;
  const feelsAlike = (rung: Rung | undefined): boolean => (rung?.step ?? Infinity) < least;
  const alike = rungs.filter(feelsAlike).length;
  const hasLag = rungs.some(({ lag }) => lag > 0);

  function mishapOf({ body }: Rung): string | undefined {
    const replay = replays?.[body]?.outcome;
    return replay?.limited ? 'too heavy' : typeof replay?.feel.dropTime === 'number' ? 'drops' : undefined;
  }

  return (
    <div className="outcome ladder">
      {hasLag ? (
        <LadderChart
          preview={preview}
          rungs={rungs}
          isFlagged={(index) => feelsAlike(rungs[index]) || feelsAlike(rungs[index + 1])}
        />
      ) : (
        <p className="chart empty">
          {rungs.length > 0
            ? 'Keep a drag or choose a gesture, and its lag is drawn here for every mass.'
            : 'Mass does nothing to an object on a hinge or a rail.'}
        </p>
      )}
      <section aria-label="Steps of weight">
        <header>
          <h3
            className="grow clip"
            title={`Neighbours feel alike where the heavier lags less than ${formatAmount(least, '×')} as much. That is an assumption, and the target on Smallest step sets it.`}
          >
            {!hasLag || rungs.length < 2
              ? 'Steps of weight'
              : alike > 0
                ? `${countOf(alike, 'step')} too small`
                : 'Every step is felt'}
          </h3>
          {preview.input.setup.ladder ? (
            <Button
              small
              icon={UnfoldHorizontal}
              label="Space Them Out"
              disabled={alike === 0}
              title="Solve for the nearest masses and Reference Mass that make every step noticeable. What can be lifted stays liftable."
              onClick={() => spaceOut(preview)}
            />
          ) : (
            <Button
              small
              icon={ChartNoAxesColumnIncreasing}
              label="Lay Out a Ladder"
              disabled={!isEnabled('ladder')}
              title="A new scenario with the selected grabbables, or all of them, within reach"
              onClick={() => runCommand('ladder')}
            />
          )}
        </header>
        <Table
          className="figures"
          aria-label="Hand lag by object"
          headings={[undefined, 'Mass', 'Lag', { label: 'Step', help: 'Its lag over that of the one before' }]}
        >
          {rungs.map((rung, index) => (
            <tr key={rung.body} aria-label={rung.name}>
              <th scope="row">
                <button
                  type="button"
                  title="Show its fields"
                  onClick={() => inspect(entryOfBody(preview, rung.body)?.id ?? preview.scenario.id)}
                >
                  {rung.name}
                </button>{' '}
                {mishapOf(rung) && <span className="warning">{mishapOf(rung)}</span>}
              </th>
              <td>{formatAmount(rung.massKg, 'kg')}</td>
              <td>{formatMeasure(rung.lag, 'cm', true)}</td>
              <td
                className={feelsAlike(rung) ? 'warning' : undefined}
                title={feelsAlike(rung) ? `It feels like ${rungs[index - 1]?.name}` : undefined}
              >
                {feelsAlike(rung) && <Equal role="img" aria-label="Feels alike" />}{' '}
                {rung.step !== null && `${formatFixed(rung.step, 2)}×`}
              </td>
            </tr>
          ))}
        </Table>
      </section>
    </div>
  );
}

const CURVE_POINTS = 48;
/** The axes reach this many times past the objects. */
const MARGIN = 1.6;

function LadderChart({
  preview: { input },
  rungs,
  isFlagged,
}: GrabProps & { readonly rungs: readonly Rung[]; isFlagged(index: number): boolean }): ReactNode {
  const lagAt = handLagByMass(input);
  const { ReferenceMassKg } = input.assets['grab-handle'];
  const [lightest = 1, heaviest = 1] = extent([ReferenceMassKg, ...rungs.map(({ massKg }) => massKg)]);
  const [from, to] = [lightest / MARGIN, heaviest * MARGIN];
  const masses = [
    ...range(CURVE_POINTS + 1).map((step) => from * (to / from) ** (step / CURVE_POINTS)),
    ReferenceMassKg,
  ].sort((a, b) => a - b);
  const curve = masses.map((massKg): Point => [massKg, lagAt(massKg)]);

  return (
    <Chart
      title="Hand lag by mass"
      x={{ unit: ' kg', domain: [from, to], isLog: true }}
      y={{ unit: ' cm', domain: [lagAt(from) / MARGIN, lagAt(to) * MARGIN], isLog: true }}
      describe={(massKg) => `${formatMeasure(massKg, 'kg')} lags ${formatMeasure(lagAt(massKg), 'cm', true)}`}
    >
      <Curve
        name={`All the same up to ${formatAmount(ReferenceMassKg, 'kg')}`}
        tint="warning"
        variant="wide"
        points={curve.filter(([massKg]) => massKg <= ReferenceMassKg)}
      />
      <Curve name="Lag" tint="path" points={curve} />
      {rungs.map(({ body, massKg, lag }, index) => (
        <Marker
          key={body}
          name={isFlagged(index) ? 'Feels alike' : undefined}
          tint={isFlagged(index) ? 'warning' : 'blast'}
          at={[massKg, lag]}
        />
      ))}
      <Names rungs={rungs} curve={curve} />
    </Chart>
  );
}

/** px */
const LINE = 11;
const DOT = 5;

/** Each beside its dot, or further off on a leader where that is taken. */
function Names({ rungs, curve }: { readonly rungs: readonly Rung[]; readonly curve: readonly Point[] }): ReactNode {
  const { x, y } = useScales();
  const [[left = 0, right = 0], [bottom = 0]] = [x.range(), y.range()];
  const dots = rungs.map(({ massKg, lag }) => ({ x: x(massKg), y: y(lag) }));
  const onCurve = curve.map(([massKg, lag]) => ({ x: x(massKg), y: y(lag) }));
  const taken: Rectangle[] = [...dots, ...onCurve].map((dot) => ({
    x: dot.x - DOT / 2,
    y: dot.y - DOT / 2,
    width: DOT,
    height: DOT,
  }));
  return rungs.map(({ body, name }, index) => {
    const dot = dots[index] ?? { x: 0, y: 0 };
    const size = { width: name.length * CHARACTER_WIDTH * 0.9, height: LINE };
    const place = placeLabel(dot, size, { distances: [6, 12, 19, 27, 36, 48], below: index % 2 === 1 }, taken, {
      x: left,
      y: 0,
      width: right - left,
      height: bottom,
    });
    if (!place) return null;
    taken.push(place.box);
    return (
      <g key={body} className="rung-name" style={tinted('text-soft')}>
        <line x1={dot.x} y1={dot.y} x2={place.tether.x} y2={place.tether.y} />
        <text x={place.box.x + size.width / 2} y={place.box.y + LINE - 2} textAnchor="middle">
          {name}
        </text>
      </g>
    );
  });
}
