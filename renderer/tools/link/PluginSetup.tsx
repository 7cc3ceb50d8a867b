import { type ReactNode, type SubmitEvent, useState } from 'react';
import { countOf, listSome } from '#core/fields/format';
import { host } from '../../state/backend';
import { openFolder } from '../../state/editor';
import { Button } from '../../ui/Button';
import { Remarks } from '../../ui/Remarks';
import { findGame, setLinked } from './link';
import { useLink } from './link-store';

/** Which Unreal project is linked, and the plugin in it. */
export function PluginSetup(): ReactNode {
  const game = useLink((link) => link.game);
  const [typed, setTyped] = useState<string>();
  const [outcome, setOutcome] = useState<{ readonly says: string; readonly files?: readonly string[] }>();
  const path = typed ?? game?.folder ?? '';
  const isInstalled = path === game?.folder && game.plugin === 'installed';

  async function setUp(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    const remove = isInstalled;
    // Enter in the box must not remove it.
    if (remove && document.activeElement instanceof HTMLInputElement) return;
    setLinked(false);
    const changed = await host('setUpLink', { project: openFolder(), game: path, remove });
    if (!changed.ok) return setOutcome({ says: changed.error });
    const { folder, files, kept } = changed.value;
    const left = kept.length > 0 ? ` ${listSome(kept)} had been changed, and stayed.` : '';
    const count = countOf(files.length, 'file');
    setOutcome({ files, says: remove ? `Removed ${count} from ${folder}.${left}` : `Wrote ${count} to ${folder}.` });
    await findGame();
    setTyped(remove ? path : undefined);
  }

  return (
    <>
      <form className="actions" onSubmit={setUp}>
        <label className="link-state" htmlFor="unreal-project">
          Unreal project
        </label>
        <input
          id="unreal-project"
          className="input"
          required
          spellCheck={false}
          placeholder="The folder that holds the .uproject file"
          value={path}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" primary={!game}>
          {isInstalled ? 'Remove' : path === game?.folder && game.plugin === 'outdated' ? 'Update' : 'Install'} Plugin
        </Button>
      </form>
      {outcome?.files ? (
        <p className="soft" title={outcome.files.join('\n')}>
          {outcome.says}
        </p>
      ) : (
        outcome && <Remarks remarks={[{ severity: 'error', message: outcome.says }]} />
      )}
    </>
  );
}
