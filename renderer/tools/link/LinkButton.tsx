import { Cable } from 'lucide-react';
import type { ReactNode } from 'react';
import { countOf } from '#core/fields/format';
import { runCommand } from '../../state/commands';
import { useOutline } from '../../state/editor';
import { Button } from '../../ui/Button';
import { countDifferences, useGame } from '../game/game-store';
import { describeLink } from './describe';
import { useLink } from './link-store';
import './link.css';

export function LinkButton(): ReactNode {
  const link = describeLink(useLink());
  useGame();
  const count = useOutline(({ history }) => countDifferences(history.committed));
  // While the link is on, what it reads is newer than what is saved.
  const { word, tone, says } =
    link.tone === 'off' && count > 0
      ? {
          ...link,
          word: countOf(count, 'difference'),
          says: `See what differs from the game’s saved packages. ${link.says}`,
        }
      : link;
  return (
    <Button className="link-state" icon={Cable} data-tone={tone} title={says} onClick={() => runCommand('link')}>
      Unreal{word && `: ${word}`}
    </Button>
  );
}
