import type { Preview } from '../state/derived';

export interface PanelProps {
  readonly preview: Preview;
}
