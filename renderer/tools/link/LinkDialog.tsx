import { type ReactNode, useEffect, useState } from 'react';
import { wholeRequestOf } from '#core/unreal/pull/whole-pull';
import { useOutline } from '../../state/editor';
import { Button } from '../../ui/Button';
import { optionsOf, Segments } from '../../ui/choices';
import { Dialog } from '../Dialog';
import { SavedDifferences } from '../game/SavedDifferences';
import { Differences } from './Differences';
import { describeLink } from './describe';
import { findGame, setLinked } from './link';
import { useLink, useLinkChoice } from './link-store';
import { PluginSetup } from './PluginSetup';
import { SelfTest } from './SelfTest';

const ABOUT_LINK =
  'Tune a value here, and feel it in the game. It has been tested only against a stand-in for Unreal, so run the self-test first.';

const PAGES = { differences: 'Differences', selfTest: 'Self-Test' } as const;
type Page = keyof typeof PAGES;

export function LinkDialog(): ReactNode {
  const link = useLink();
  const isOn = useLinkChoice((choice) => choice.isOn);
  const [page, setPage] = useState<Page>('differences');
  useEffect(() => void findGame(), []);
  const { tone, says } = describeLink(link);
  // Unreal is silent while it does a long job, and that page must stay.
  const isReachable = link.state === 'running' || (link.state === 'notRunning' && page !== 'differences');
  const hasPulled = useOutline(({ history }) => wholeRequestOf(history.committed).paths.length > 0);
  const showsSaved = hasPulled && !isReachable;

  return (
    <Dialog
      wide={isReachable || hasPulled}
      dismiss="Close"
      title={showsSaved ? 'Differences from Unreal' : 'Live link to Unreal'}
      description={showsSaved ? 'Where this project differs from the game as Unreal last saved it.' : ABOUT_LINK}
    >
      <div className="exchange">
        {showsSaved && (
          <>
            <SavedDifferences />
            <p className="link-section soft">
              <strong>Live link.</strong> {ABOUT_LINK}
            </p>
          </>
        )}
        <PluginSetup />
        {link.game && (
          <div className="actions">
            <p className="grow link-state" data-tone={tone} role="status">
              {says}
            </p>
            {link.state === 'taken' && <Button label="Take the Link" onClick={() => setLinked(true, true)} />}
            <Button
              primary={!isOn}
              label={isOn ? 'Unlink' : 'Link'}
              disabled={!isOn && link.game.plugin === 'missing'}
              onClick={() => setLinked(!isOn)}
            />
          </div>
        )}
        {isReachable ? (
          <>
            <div className="actions">
              <Segments label="Page" value={page} options={optionsOf(PAGES)} onChange={setPage} />
              <span className="grow" />
            </div>
            {page === 'differences' ? <Differences /> : <SelfTest />}
          </>
        ) : (
          !showsSaved && (
            <ol className="grow link-steps soft">
              <li>Install the plugin. It is a few Python files in the Unreal project’s Plugins folder.</li>
              <li>Start Unreal, or restart it.</li>
              <li>Press Link. Each asset that has its path in the game is then linked.</li>
            </ol>
          )
        )}
      </div>
    </Dialog>
  );
}
