import { CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Severity } from '#core/fields/finding';

export function SeverityIcon({ severity }: { readonly severity: Severity }): ReactNode {
  const Icon = severity === 'error' ? CircleX : TriangleAlert;
  return <Icon className={severity} role="img" aria-label={severity} />;
}
