import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import { runCommand } from '../../state/commands';
import { describeLink } from './describe';
import { useLink } from './link-store';
import './link.css';

export function LinkButton(): ReactNode {
  const { word, tone, says } = describeLink(useLink());
  return (
    <button
      type="button"
      className="button link-state"
      data-tone={tone}
      title={says}
      onClick={() => runCommand('link')}
    >
      <Cable aria-hidden /> Unreal{word && `: ${word}`}
    </button>
  );
}
