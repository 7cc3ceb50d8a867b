import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { checkName } from '#core/document/edit-documents';
import type { FileId } from '#core/document/workspace';
import { rename } from '../state/documents';
import { useEditor } from '../state/editor';
import { useView } from '../state/view';

interface Props {
  readonly id: FileId;
  readonly name: string;
  /** Enter or Escape has closed it, so the focus needs a new home. */
  onKeyboardExit(): void;
}

export function RenameBox({ id, name, onKeyboardExit }: Props): ReactNode {
  const [typed, setTyped] = useState(name);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  const checked = checkName(useEditor.getState().history.present, typed, id);

  function finish(keep: boolean): void {
    // Closing the box blurs it, which must not rename after an Escape.
    if (useView.getState().renamingId !== id) return;
    useView.setState({ renamingId: null });
    if (keep && checked.ok && checked.value !== name) rename(id, checked.value);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Escape' && !(event.key === 'Enter' && checked.ok)) return;
    event.preventDefault();
    flushSync(() => finish(event.key === 'Enter'));
    onKeyboardExit();
  }

  return (
    <div className="rename-box">
      <input
        ref={input}
        className="input"
        aria-label="Name"
        aria-invalid={!checked.ok}
        data-settled={typed === name}
        spellCheck={false}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => finish(true)}
      />
      {!checked.ok && (
        <p className="error" role="alert">
          {checked.error}
        </p>
      )}
    </div>
  );
}
