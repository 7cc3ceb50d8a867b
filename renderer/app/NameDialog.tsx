import { type ReactNode, type SubmitEvent, useState } from 'react';
import { closeDialog, type OpenDialog } from '../state/view';
import { Dialog } from '../tools/Dialog';
import { Button } from '../ui/Button';

/** Asks for one name. `accept` returns why it cannot be used, or null. */
export function NameDialog({ title, description, name, accept }: Extract<OpenDialog, { type: 'name' }>): ReactNode {
  const [typed, setTyped] = useState(name);
  const [refusal, setRefusal] = useState<string | null>(null);

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const reason = typed.trim() === '' ? 'Type a name.' : accept(typed.trim());
    if (reason === null) closeDialog();
    else setRefusal(reason);
  }

  return (
    <Dialog title={title} description={description}>
      <form className="name-form" onSubmit={submit}>
        <input
          className="input"
          aria-label="Name"
          aria-invalid={refusal !== null}
          maxLength={100}
          value={typed}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTyped(target.value)}
        />
        {refusal && (
          <p className="error" role="alert">
            {refusal}
          </p>
        )}
        <div className="actions">
          <Button label="Cancel" onClick={closeDialog} />
          <Button type="submit" primary label="Create" />
        </div>
      </form>
    </Dialog>
  );
}
