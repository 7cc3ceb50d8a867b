// Another machine's clock may be minutes from ours, so the time that it writes says nothing. That it keeps writing does.

export interface Renewal {
  /** ms since the file was seen to change, or was first seen. */
  readonly silence: number;
  /** False while it is as it was first seen, as a crash may have left it. */
  readonly wasRenewed: boolean;
}

/** Tells from the stamps that it is shown whether a file is being renewed. A change after `gap` ms unseen may be old. */
export function createRenewalWatch(gap: number): (location: string, stamp: string) => Renewal {
  const seen = new Map<string, { stamp: string; changedAt: number; lookedAt: number; wasRenewed: boolean }>();
  return (location, stamp) => {
    const [last, now] = [seen.get(location), performance.now()];
    const known =
      last?.stamp === stamp
        ? last
        : { stamp, changedAt: now, wasRenewed: last !== undefined && now - last.lookedAt < gap };
    seen.set(location, { ...known, lookedAt: now });
    return { silence: now - known.changedAt, wasRenewed: known.wasRenewed };
  };
}
