import { create } from 'zustand';
import type { Target } from '#core/analysis/targets';
import type { FileId } from '#core/document/workspace';
import type { Field } from '#core/fields/field';
import { featureOf } from '../../features/features';
import type { Preview } from '../../state/derived';

/** What is asked of the solver in one scenario. It is in no file. */
export interface Wishes {
  /** Each takes the place of the scenario's own target for that metric. */
  readonly goals: readonly Target[];
  /** The targets that were ticked or unticked, by their scenario's id and their metric. */
  readonly ticked: Readonly<Record<string, boolean>>;
  readonly fields: readonly Field[];
}

const NO_WISHES: Wishes = { goals: [], ticked: {}, fields: [] };

export const useAllWishes = create<Readonly<Record<FileId, Wishes>>>(() => ({}));

export const useWishes = ({ scenario }: Preview): Wishes => useAllWishes((all) => all[scenario.id] ?? NO_WISHES);

export function wish({ scenario }: Preview, change: (wishes: Wishes) => Partial<Wishes>): void {
  const wishes = useAllWishes.getState()[scenario.id] ?? NO_WISHES;
  useAllWishes.setState({ [scenario.id]: { ...wishes, ...change(wishes) } });
}

/** A new goal brings the fields that usually serve it. */
export function setGoal(preview: Preview, goal: Target): void {
  const grip = featureOf(preview)
    .goals?.(preview)
    .find(({ metric }) => metric === goal.metric);
  wish(preview, ({ goals, fields }) => {
    const index = goals.findIndex(({ metric }) => metric === goal.metric);
    if (index >= 0) return { goals: goals.with(index, goal) };
    return { goals: [...goals, goal], fields: [...new Set([...fields, ...(grip?.fields ?? [])])] };
  });
}

export const dropGoal = (preview: Preview, name: string): void =>
  wish(preview, ({ goals }) => ({ goals: goals.filter(({ metric }) => metric !== name) }));
