import type { ReactNode } from 'react';
import { shell } from '../state/backend';
import { useConnection } from '../state/recovery';
import { openDialog, useView } from '../state/view';
import { PullBanner } from '../tools/game/SavedDifferences';
import { Button } from '../ui/Button';
import { SeverityIcon } from '../ui/SeverityIcon';
import { useAbandoned } from './restoring';

/** Under the top bar: what stands between the designer and their work being safe, for as long as it does. */
export function Banners(): ReactNode {
  const { fault, isKept } = useConnection();
  const hasAbandoned = useAbandoned(({ copies }) => copies.length > 0);
  const isAsking = useView(({ dialog }) => dialog?.type === 'recover');
  const wayBack = shell
    ? ''
    : ` Start Arcbench again on port ${location.port} and open the address that it prints, and it will offer them.`;
  return (
    <>
      {fault !== null && (
        <p className="bar banner" role="alert" data-tone="error">
          <SeverityIcon severity="error" />
          <span>
            <strong>Nothing can be saved.</strong> {fault}{' '}
            {isKept
              ? `Your edits are being kept${shell ? '' : ' in this browser'}.${wayBack}`
              : 'There is no room to keep your latest edits, so leave this page open.'}
          </span>
        </p>
      )}
      {hasAbandoned && !isAsking && (
        <p className="bar banner">
          <SeverityIcon severity="warning" />
          Some earlier work was never saved.
          <Button small label="Review…" onClick={() => openDialog({ type: 'recover' })} />
        </p>
      )}
      <PullBanner />
    </>
  );
}
