import {
  ChevronDown,
  CircleCheck,
  CircleDashed,
  CircleMinus,
  CircleX,
  FlaskConical,
  Layers,
  type LucideIcon,
  Plus,
} from 'lucide-react';
import { memo, type ReactNode, useEffect, useRef } from 'react';
import { kindOf } from '#core/document/document';
import type { Entry } from '#core/document/project';
import { entryOf, hasRole } from '#core/document/project';
import { slotFor, subjectOf } from '#core/document/stage/stage';
import type { FileId } from '#core/document/workspace';
import { KindIcon } from '../features/KindIcon';
import type { ScenarioVerdict } from '../state/checks';
import { verdictsUsing } from '../state/checks';
import { runCommand } from '../state/commands';
import type { Preview } from '../state/derived';
import { previewOf, projectIn, selectedEntry } from '../state/derived';
import { createScenario } from '../state/documents';
import type { EditorState } from '../state/editor';
import { useEditor, useEditorData } from '../state/editor';
import type { Measurements } from '../state/measurements';
import { useMeasurements } from '../state/measurements';
import { select, showIn } from '../state/selection';
import { Button } from '../ui/Button';
import { ClippedName } from '../ui/ClippedName';
import type { MenuItem } from '../ui/Menu';
import { Menu } from '../ui/Menu';
import { useHasLasted } from '../ui/use-has-lasted';
import { CommandButton } from '../viewport/CommandButton';

/** More than this are only in the menu. */
const MAX_SHOWN = 24;

const FACES: Readonly<Record<ScenarioVerdict, { readonly icon: LucideIcon; readonly says: string }>> = {
  pass: { icon: CircleCheck, says: 'Passes' },
  fail: { icon: CircleX, says: 'Fails' },
  running: { icon: CircleDashed, says: 'Running' },
  'no-targets': { icon: CircleMinus, says: 'No targets' },
};

/** The selected asset or level, or the subject of a selected scenario. */
function ownerIn(state: EditorState): Entry | undefined {
  const [selected, preview] = [selectedEntry(state), previewOf(state)];
  return hasRole('scenario')(selected) ? (preview ? subjectOf(preview) : undefined) : selected;
}

function stripOf(state: EditorState, known: Measurements) {
  const [owner, preview] = [ownerIn(state), previewOf(state)];
  if (!preview) return null;
  return {
    owner: owner && { name: owner.document.name, kind: kindOf(owner.document) },
    scenarios: owner ? verdictsUsing(state, known, owner.id) : [],
    staged: {
      id: preview.scenario.id,
      name: state.playing ? 'Playing' : describeStaged(preview),
      type: preview.scenario.document.type.label,
    },
  };
}

const describeStaged = ({ scenario, tried }: Preview): string =>
  `${tried.length > 0 ? 'Trying in ' : ''}${scenario.document.name}`;

/** The scenarios that use it, failing ones first, and then where else it can be tried. */
function menuItems(): MenuItem[] {
  const state = useEditor.getState();
  const [owner, preview] = [ownerIn(state), previewOf(state)];
  if (!preview) return [];
  const users = owner ? verdictsUsing(state, useMeasurements.getState().known, owner.id) : [];
  const used = new Set(users.map(({ id }) => id));
  const others = projectIn(state)
    .entries.filter(hasRole('scenario'))
    .filter(({ id, document }) => !used.has(id) && hasRole('asset')(owner) && slotFor(document, owner.document));
  const { type } = preview.scenario.document;
  return [
    ...users
      .toSorted((a, b) => Number(b.verdict === 'fail') - Number(a.verdict === 'fail'))
      .map(({ id, name, verdict }) => ({
        label: name,
        icon: FACES[verdict].icon,
        hint: FACES[verdict].says,
        run: () => showIn(id),
      })),
    ...others.map(({ id, document }) => ({
      label: `Try in ${document.name}`,
      icon: FlaskConical,
      run: () =>
        select(
          hasRole('class')(entryOf(state.history.present, state.selectedId)) ? state.selectedId : (owner?.id ?? id),
          id,
        ),
    })),
    { label: 'Show All at Once', icon: Layers, run: () => runCommand('showScenarios') },
    { label: `New ${type.label} Scenario`, icon: Plus, run: () => createScenario(type) },
  ];
}

/** Above the viewport: the scenarios that use the selected asset, each with its verdict. */
export function ScenarioStrip(): ReactNode {
  const { known } = useMeasurements();
  const strip = useEditorData((state) => stripOf(state, known));
  return strip && <Strip {...strip} />;
}

const Strip = memo(function Strip({ owner, scenarios, staged }: NonNullable<ReturnType<typeof stripOf>>): ReactNode {
  const shown = scenarios.filter(({ id }, index) => index < MAX_SHOWN || id === staged.id);
  return (
    <section className="bar strip" aria-label={owner ? `Scenarios of ${owner.name}` : 'Scenarios'}>
      {owner && (
        <span className="strip-owner" title={owner.name}>
          <KindIcon kind={owner.kind} />
          <ClippedName name={owner.name} />
        </span>
      )}
      <div className="strip-list" onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}>
        {!shown.some(({ id }) => id === staged.id) && (
          <span className="list-row strip-item" aria-current title="This run is in no file, so it has no verdict.">
            <FlaskConical aria-hidden />
            {staged.name}
          </span>
        )}
        {shown.map((scenario) => (
          <ScenarioButton key={scenario.id} {...scenario} isStaged={scenario.id === staged.id} />
        ))}
      </div>
      <CommandButton command="fromHere" icon={Plus} label={`Add ${staged.type} from Here`} />
      <Menu items={menuItems}>
        <Button
          quiet
          small
          className="figures"
          aria-label="All Scenarios"
          title="All scenarios, and where else to try it"
        >
          {scenarios.length > 1 && scenarios.length}
          <ChevronDown aria-hidden />
        </Button>
      </Menu>
    </section>
  );
});

const ScenarioButton = memo(function ScenarioButton(props: {
  readonly id: FileId;
  readonly name: string;
  readonly verdict: ScenarioVerdict;
  readonly isStale: boolean;
  readonly isStaged: boolean;
}): ReactNode {
  const { id, name, isStale, isStaged } = props;
  // The last verdict stands for a moment, so that a quick run does not flicker.
  const [isAwaited, last] = [useHasLasted(props.verdict === 'running'), useRef(props.verdict)];
  if (props.verdict !== 'running' || isAwaited) last.current = props.verdict;
  const verdict = last.current;
  const { icon: Icon, says } = FACES[verdict];
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isStaged) button.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isStaged]);
  return (
    <button
      ref={button}
      type="button"
      className="list-row strip-item"
      aria-current={isStaged}
      aria-busy={isStale}
      data-verdict={verdict}
      title={`${name}: ${says}${isStale ? ', as of a moment ago' : ''}`}
      onClick={() => showIn(id)}
    >
      <Icon className="chart-data" role="img" aria-label={says} />
      {name}
    </button>
  );
});
