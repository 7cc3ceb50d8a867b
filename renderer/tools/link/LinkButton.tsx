import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import { runCommand } from '../../state/commands';
import { Button } from '../../ui/Button';
import { describeLink } from './describe';
import { useLink } from './link-store';
import './link.css';

export function LinkButton(): ReactNode {
  const { word, tone, says } = describeLink(useLink());
  return (
    <Button className="link-state" icon={Cable} data-tone={tone} title={says} onClick={() => runCommand('link')}>
      Unreal{word && `: ${word}`}
    </Button>
  );
}
