// Apart from the contracts, so that the preload script carries nothing else.
export const CHANNELS = { host: 'arcbench:host', shell: 'arcbench:shell', event: 'arcbench:event' } as const;
