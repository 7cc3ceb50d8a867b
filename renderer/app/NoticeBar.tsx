import { Check, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { dismissNotice, useView } from '../state/view';
import { IconButton } from '../ui/IconButton';
import { SeverityIcon } from '../ui/SeverityIcon';

/** ms. Good news goes by itself; anything else stays until it is dismissed, or its cause is gone. */
const LINGER = 4000;

export function NoticeBar(): ReactNode {
  const notice = useView((view) => view.notice);
  useEffect(() => {
    const timer = notice?.tone === 'done' ? setTimeout(dismissNotice, LINGER) : undefined;
    return () => clearTimeout(timer);
  }, [notice]);

  return (
    <div role="status" aria-label="Notices">
      {notice && (
        <div className="notice" data-tone={notice.tone}>
          {notice.tone === 'done' || notice.tone === 'next' ? (
            <Check aria-hidden />
          ) : (
            <SeverityIcon severity={notice.tone} />
          )}
          {notice.text}
          {notice.tone !== 'done' && <IconButton small icon={X} label="Dismiss" onClick={dismissNotice} />}
        </div>
      )}
    </div>
  );
}
