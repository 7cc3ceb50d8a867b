import type { ReactNode } from 'react';
import { own } from '#core/base/json';
import { readableIn } from '#core/document/project';
import { GRAVITY } from '#core/fields/common';
import { useEditor } from '../../state/editor';
import { RULES_NAME } from '../../state/rules';
import type { OpenDialog } from '../../state/view';
import { Conflicts } from '../Conflicts';
import { formatStored } from '../format-stored';

export function PullConflictDialog({ conflicts, settle }: Extract<OpenDialog, { type: 'pullConflict' }>): ReactNode {
  const workspace = useEditor(({ history }) => history.committed);
  const rows = conflicts.map(({ id, asset, field: key, ours, game }) => {
    const field = id === undefined ? GRAVITY : own(readableIn(workspace, id)?.fields ?? {}, key);
    return {
      key: JSON.stringify([asset, key]),
      what: `${id === undefined ? RULES_NAME : asset}: ${field?.label ?? key}`,
      mine: formatStored(field, ours),
      theirs: formatStored(field, game),
      named: { asset, field: key },
    };
  });
  return (
    <Conflicts
      title="Changed here and in the game"
      description="Choose which value stands. All other changes, yours and the game’s, are merged."
      theirs="In Unreal"
      label="Pull"
      rows={rows}
      onSettle={(answers) =>
        settle(answers.map(({ named, keep }) => ({ ...named, side: keep === 'mine' ? 'ours' : 'game' })))
      }
    />
  );
}
