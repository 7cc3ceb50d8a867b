import { CircleCheck, CircleDashed, CircleX } from 'lucide-react';
import type { ReactNode } from 'react';

export function VerdictIcon({ met }: { readonly met: boolean | undefined }): ReactNode {
  if (met === undefined) return <CircleDashed className="faint" role="img" aria-label="Not known yet" />;
  return met ? (
    <CircleCheck className="met" role="img" aria-label="Passes" />
  ) : (
    <CircleX className="error" role="img" aria-label="Fails" />
  );
}
