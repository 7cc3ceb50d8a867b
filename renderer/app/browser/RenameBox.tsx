import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import type { FileId } from '#core/document/workspace';
import { checkNewName, rename } from '../../state/documents';
import { caution, useView } from '../../state/view';
import { keepsCursor } from '../../ui/focus';
import { dropPending, enterPending, keepPending, usePendingEntries } from '../../ui/pending-entries';

interface Props {
  readonly id: FileId;
  readonly name: string;
  /** Enter or Escape has closed it, so the focus needs a new home. */
  onKeyboardExit(): void;
}

export function RenameBox({ id, name, onKeyboardExit }: Props): ReactNode {
  const key = `name ${id}`;
  const typed = usePendingEntries(({ entries }) => entries.get(key)?.typed) ?? name;
  useEffect(() => () => dropPending(key), [key]);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const checked = checkNewName(id, typed);

  function enter(text: string): string | null {
    const wanted = checkNewName(id, text);
    if (!wanted.ok) return wanted.error;
    useView.setState({ renamingId: null });
    if (wanted.value !== name) rename(id, wanted.value);
    return null;
  }

  function finish(keep: boolean): void {
    const refusal = keep ? enterPending(key) : null;
    if (refusal !== null) caution(`${name} was not renamed to “${typed}”. ${refusal}`);
    dropPending(key);
    if (useView.getState().renamingId === id) useView.setState({ renamingId: null });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' && !(event.key === 'Enter' && checked.ok)) return;
    event.preventDefault();
    flushSync(() => finish(event.key === 'Enter'));
    onKeyboardExit();
  }

  return (
    // biome-ignore lint/a11y: it only keeps a click in the box from its row
    <div
      className="rename-box"
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
    >
      <input
        ref={input}
        className="input"
        aria-label="Name"
        aria-invalid={!checked.ok}
        data-settled={typed === name}
        spellCheck={false}
        value={typed}
        onChange={(event) => keepPending(key, { label: `the name of ${name}`, typed: event.target.value, enter })}
        onKeyDown={onKeyDown}
        onBlur={({ target }) => keepsCursor(target) || finish(true)}
      />
      {!checked.ok && (
        <p className="error" role="alert">
          {checked.error}
        </p>
      )}
    </div>
  );
}
