import type { Target } from '#core/analysis/targets';
import { entriesOn, type Stage } from '#core/document/stage';
import { type Preview, projectIn } from '../../state/derived';
import { useEditor } from '../../state/editor';
import { jobsIn } from '../targets/checks';
import { useWishes } from './wishes';

/** A target of a file, which the solver may be held to. */
export interface Offer {
  readonly key: string;
  readonly stage: Stage;
  readonly target: Target;
  readonly isChosen: boolean;
}

/** Those of the scenario on stage, which start ticked, and those of others that use its assets. */
export function useOffers(preview: Preview): Offer[] {
  const { goals, ticked } = useWishes(preview);
  const assets = entriesOn(preview).flatMap(({ id, document }) => (document.role === 'asset' ? id : []));
  const others = jobsIn(useEditor(projectIn))
    .filter(({ stage, fault, isLoaded }) => stage.scenario.id !== preview.scenario.id && !fault && isLoaded)
    .map(({ stage }) => stage)
    .filter((stage) => entriesOn(stage).some(({ id }) => assets.includes(id)));
  return [preview, ...others].flatMap((stage) =>
    stage.scenario.document.targets
      .filter((target) => stage !== preview || !goals.some(({ metric }) => metric === target.metric))
      .map((target) => {
        const key = `${stage.scenario.id} ${target.metric} ${target.index}`;
        return { key, stage, target, isChosen: ticked[key] ?? stage === preview };
      }),
  );
}
