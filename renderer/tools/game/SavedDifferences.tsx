import type { ReactNode } from 'react';
import type { Place } from '#core/document/edit/fields';
import { GRAVITY } from '#core/fields/common';
import { listSome } from '#core/fields/format';
import { oursAt } from '#core/unreal/pull/pulled-assets';
import { runCommand } from '../../state/commands';
import { useEditor, useOutline } from '../../state/editor';
import { RULES_NAME } from '../../state/rules';
import { closeDialog, openDialog, useView } from '../../state/view';
import { Button } from '../../ui/Button';
import { Remarks } from '../../ui/Remarks';
import { SeverityIcon } from '../../ui/SeverityIcon';
import { formatStored } from '../format-stored';
import { type DifferenceRow, DifferenceTable, TakeButton } from '../link/DifferenceTable';
import { useLink } from '../link/link-store';
import { gravityDifferenceIn, savedDifferenceAt, savedDifferencesIn, takeSaved, useGame } from './game-store';
import { cancelPull, pullChanges } from './pulling';

/** Under a field whose value the game's saved package does not have. */
export function SavedLine({ place }: { readonly place: Place }): ReactNode {
  useGame(({ comparison }) => comparison);
  // As committed, or the line would appear under a scrub and move the rows below it.
  const line = useOutline(({ history }) => {
    const found = savedDifferenceAt(history.committed, place);
    return (
      found && {
        says: `${found.isRead ? 'Unreal has' : 'Last pulled as'} ${formatStored(found.field, found.game)}`,
        named: `${found.asset.name} ${found.field.label}`,
      }
    );
  });
  if (!line) return null;
  const take = (): void => takeSaved([savedDifferenceAt(useEditor.getState().history.committed, place) ?? []].flat());
  return (
    <p className="override link-line" data-state="differs">
      <span className="grow clip figures" title={line.says}>
        {line.says}
      </span>
      <TakeButton named={line.named} onClick={take} />
    </p>
  );
}

/** Lists where the project differs from the game's saved packages. */
export function SavedDifferences(): ReactNode {
  const workspace = useEditor(({ history }) => history.committed);
  const hasGame = useLink(({ game }) => game !== null);
  const { comparison, fault } = useGame();
  const [fields, gravity] = [savedDifferencesIn(workspace), gravityDifferenceIn(workspace)];
  const rows: DifferenceRow[] = [
    ...(comparison?.reshaped ?? []).map((name) => ({
      key: name,
      asset: name,
      field: '',
      here: 'As last pulled',
      there: 'Changed since',
    })),
    ...(gravity ? [gravity] : []).map(({ ours, game }) => ({
      key: '',
      asset: RULES_NAME,
      field: GRAVITY.label,
      here: formatStored(GRAVITY, ours),
      there: formatStored(GRAVITY, game),
      settle: <TakeButton named={GRAVITY.label} onClick={() => takeSaved([], true)} />,
    })),
    ...fields.map((one) => ({
      key: `${one.id} ${one.key}`,
      asset: one.asset.name,
      field: one.field.label,
      here: formatStored(one.field, oursAt(one.asset, one.key)),
      there: `${formatStored(one.field, one.game)}${one.isRead ? '' : ', as last pulled'}`,
      settle: <TakeButton named={`${one.asset.name} ${one.field.label}`} onClick={() => takeSaved([one])} />,
    })),
  ];
  const faults = [
    ...(hasGame
      ? []
      : ['Values are compared with the last pull. To compare them with the game, choose Open Unreal Project.']),
    ...(fault === null ? [] : [fault]),
    ...(comparison?.skipped ?? []).map(({ path, reason }) => `${path} cannot be compared. ${reason}`),
  ];
  const takable = fields.length + Number(gravity !== undefined);
  const agreed =
    comparison && faults.length === 0 ? 'Nothing differs. The game has every value that was pulled or tuned.' : null;

  return (
    <>
      <div className="exchange-remarks">
        <Remarks remarks={faults.map((message) => ({ severity: 'warning', message }))} />
      </div>
      <DifferenceTable
        rows={rows}
        otherwise={agreed ?? (faults.length > 0 ? 'Nothing else differs.' : 'Reading the game’s values…')}
        advice="Your values reach the game by an export or the live link. Taking can be undone."
      >
        <Button label="Export…" onClick={() => runCommand('export')} />
        <Button
          label={`Take ${takable} from Unreal`}
          disabled={takable === 0}
          onClick={() => takeSaved(fields, gravity !== undefined)}
        />
        {(comparison?.changed.length ?? 0) > 0 && (
          <Button
            primary
            label="Pull"
            title="Takes the game’s changes, and keeps yours"
            onClick={() => {
              closeDialog();
              void pullChanges();
            }}
          />
        )}
      </DifferenceTable>
    </>
  );
}

/** Offers a pull for as long as the game has changes that the project lacks. */
export function PullBanner(): ReactNode {
  const { comparison, isPutOff, pulling } = useGame();
  const isAsking = useView(({ dialog }) => dialog?.type === 'pullConflict');
  const names = comparison?.changed ?? [];
  if (names.length === 0 || isPutOff || isAsking) return null;
  return (
    <p className="bar banner" role="status">
      <SeverityIcon severity="warning" />
      {listSome(names, 3)} {names.length > 1 ? 'have' : 'has'} changed in the game. A pull keeps your edits.
      <Button small label={pulling ? 'Pulling…' : 'Pull'} disabled={pulling !== null} onClick={pullChanges} />
      <Button small label="Differences…" onClick={() => openDialog({ type: 'link' })} />
      <Button
        small
        label={pulling ? 'Stop' : 'Later'}
        onClick={pulling ? cancelPull : () => useGame.setState({ isPutOff: true })}
      />
    </p>
  );
}
