import { useListener } from '../ui/use-listener';
import { useDragged } from './dropping';
import '../tools/exchange.css';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { openFolder } from '../state/editor';
import { takeFiles } from '../tools/import/importing';

/** The whole window takes a dropped file. A browser would otherwise leave the editor to show it. */
export function DropTarget(): ReactNode {
  const [over, setOver] = useState(false);

  useListener(window, ['dragover', 'dragleave', 'drop'], (event) => {
    // A document that is dragged from the browser has its own place to go.
    if (useDragged.getState().ids.length > 0) return;
    event.preventDefault();
    const hasFiles = openFolder() !== '' && (event.dataTransfer?.types.includes('Files') ?? false);
    setOver(hasFiles && (event.type === 'dragover' || (event.type === 'dragleave' && event.relatedTarget !== null)));
    if (hasFiles && event.type === 'drop') void takeFiles([...(event.dataTransfer?.files ?? [])]);
  });

  return (
    over && (
      <div className="drop-target empty">
        <Download aria-hidden />
        <h2>Drop to import</h2>
        <p>
          An Unreal project or one of its assets, a table or a dump as CSV or JSON, a pull from the editor script, a
          glTF level, or a recorded flight. You see the changes first.
        </p>
      </div>
    )
  );
}
