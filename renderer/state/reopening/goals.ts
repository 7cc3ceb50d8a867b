import { z } from 'zod';
import type { FileId } from '#core/document/workspace';
import type { SolverRequest } from '../goals';
import { readTickKey, tickKey, useRequests } from '../goals';
import { rememberedPart } from './part';
import {
  fieldChoicesFor,
  fieldRef,
  fieldRefsOf,
  fileIdFor,
  fileRef,
  fileRefOf,
  metricFor,
  metricRef,
  metricRefOf,
} from './references';

const request = z.object({
  scenario: fileRef,
  goals: z.array(
    z.object({
      metric: metricRef,
      min: z.number().optional(),
      max: z.number().optional(),
      never: z.literal(true).optional(),
    }),
  ),
  /** Without a scenario, it is a target of the run on stage. */
  ticked: z.array(z.object({ scenario: fileRef.optional(), metric: metricRef, isTicked: z.boolean() })),
  varied: z.array(fieldRef),
});
type StoredRequest = z.output<typeof request>;

const storeRequest = (id: FileId, { goals, ticked, varied }: SolverRequest): Omit<StoredRequest, 'scenario'> => ({
  goals: goals.flatMap(({ min, max, never, ...goal }) => {
    const metric = metricRefOf(id, goal.metric);
    return metric ? { metric, min, max, never: never || undefined } : [];
  }),
  ticked: Object.entries(ticked).flatMap(([key, isTicked]) => {
    const [owner, lasting] = readTickKey(key);
    const metric = metricRefOf(owner === 'staged' ? id : owner, lasting);
    return metric ? { scenario: owner === 'staged' ? undefined : fileRefOf(owner), metric, isTicked } : [];
  }),
  varied: fieldRefsOf(varied),
});

const restoreRequest = (id: FileId, { goals, ticked, varied }: StoredRequest): SolverRequest => ({
  goals: goals.flatMap((goal) => {
    const metric = metricFor(id, goal.metric);
    const isBounded = goal.never || goal.min !== undefined || goal.max !== undefined;
    return metric !== undefined && isBounded ? { ...goal, metric } : [];
  }),
  ticked: Object.fromEntries(
    ticked.flatMap(({ scenario, metric, isTicked }) => {
      const owner = scenario === undefined ? 'staged' : fileIdFor(scenario);
      const lasting = owner !== undefined && metricFor(owner === 'staged' ? id : owner, metric);
      return lasting ? [[tickKey(owner, lasting), isTicked]] : [];
    }),
  ),
  varied: fieldChoicesFor(varied),
});

export const reopenGoals = rememberedPart({
  name: 'goals',
  schema: z.array(request),
  stores: [useRequests],
  store: () =>
    Object.entries(useRequests.getState()).flatMap(([id, asked]) => {
      const scenario = fileRefOf(Number(id));
      return scenario === undefined ? [] : { scenario, ...storeRequest(Number(id), asked) };
    }),
  restore(stored = []) {
    for (const asked of stored) {
      const id = fileIdFor(asked.scenario);
      if (id !== undefined) useRequests.setState({ [id]: restoreRequest(id, asked) });
    }
  },
});
