import { Component, type ReactNode } from 'react';
import { messageOf } from '#core/base/result';
import { Button } from './Button';

interface Props {
  /** What is inside, as in "The viewport". */
  readonly name: string;
  /** Tells of the fault in its own way. Without it, a message fills the panel. */
  fallback?(title: string, text: string): ReactNode;
  readonly children: ReactNode;
}

/** Keeps a fault in one panel from taking the editor, and its unsaved work, with it. */
export class Boundary extends Component<Props, { failure: string | null }> {
  override state = { failure: null };

  static getDerivedStateFromError(problem: unknown): { failure: string } {
    return { failure: messageOf(problem) };
  }

  override render(): ReactNode {
    if (this.state.failure === null) return this.props.children;
    const title = `${this.props.name} stopped working`;
    const text = `Your edits are safe and can be saved. The cause: ${this.state.failure}`;
    if (this.props.fallback) return this.props.fallback(title, text);
    return (
      <div className="empty" role="alert">
        <h2>{title}</h2>
        <p>{text}</p>
        <Button label="Try Again" onClick={() => this.setState({ failure: null })} />
      </div>
    );
  }
}
