import './class.css';
import type { ReactNode } from 'react';
import { PREVIEW_AS_KEY } from '#core/document/classes/read-preview';
import { classIn } from '#core/document/edit/classes';
import type { FileId } from '#core/document/workspace';
import { previewClassAs } from '../../state/classes';
import { useEditor } from '../../state/editor';
import { Select } from '../../ui/choices';
import { FileRemarks } from '../FileRemarks';
import { PlainRow } from '../SettingRow';
import { useReveal } from '../use-reveal';
import { MappingList } from './MappingList';
import { PropertyList } from './PropertyList';

/** One of the project's own classes: what it is like, how it is previewed, and its properties. */
export function ClassPanel({ id }: { readonly id: FileId }): ReactNode {
  const document = useEditor(({ history }) => classIn(history.present, id));
  const kinds = useEditor(({ history: { present } }) => (present.catalog.builtIn ?? present.catalog).kinds);
  const ref = useReveal({ id, path: [PREVIEW_AS_KEY] });
  if (!document) return null;
  const preview = document.declares.class?.preview;

  return (
    <div className="scroll inspector-scroll class-panel">
      <FileRemarks id={id} />
      <PlainRow
        ref={ref}
        label="Previews As"
        name={PREVIEW_AS_KEY}
        help="What it is like. Its assets then get that kind’s 3D view, charts and Play, and fit its scenarios."
      >
        <Select
          aria-label="Previews As"
          value={preview?.kind.id ?? ''}
          options={[['', 'Nothing'], ...kinds.map((kind) => [kind.id, kind.label] as const)]}
          onChange={(chosen) => previewClassAs(id, chosen || null)}
        />
      </PlainRow>
      {preview && <MappingList id={id} document={document} preview={preview} />}
      <PropertyList id={id} document={document} />
    </div>
  );
}
