import { Check, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { dismissLoss, dismissNotice, type Notice, useView } from '../state/view';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import { SeverityIcon } from '../ui/SeverityIcon';

/** ms. Good news goes by itself; anything else stays until it is dismissed, or its cause is gone. */
const LINGER = 4000;

export function NoticeBar(): ReactNode {
  const notice = useView((view) => view.notice);
  const losses = useView((view) => view.losses);
  useEffect(() => {
    const timer = notice?.tone === 'done' ? setTimeout(dismissNotice, LINGER) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <div role="status" aria-label="Notices" className="notices">
      <div className="notices lasting">
        {losses.map((loss) => (
          <NoticeLine key={loss.topic} {...loss} onDismiss={() => dismissLoss(loss.topic)} />
        ))}
      </div>
      {notice && <NoticeLine {...notice} onDismiss={dismissNotice} />}
    </div>
  );
}

function NoticeLine({ tone, text, action, onDismiss }: Notice & { onDismiss(): void }): ReactNode {
  return (
    <div className="row notice" data-tone={tone}>
      {tone === 'done' || tone === 'next' ? <Check aria-hidden /> : <SeverityIcon severity={tone} />}
      {text}
      {action && (
        <Button
          small
          label={action.label}
          onClick={() => {
            onDismiss();
            action.run();
          }}
        />
      )}
      {tone !== 'done' && <IconButton small icon={X} label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}
