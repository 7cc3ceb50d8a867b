/** For names: `Tier 2` comes before `Tier 10`. */
export const naturalOrder = new Intl.Collator('en', { numeric: true });
