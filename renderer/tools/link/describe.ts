import type { Link } from './link-store';

export interface Described {
  /** For the top bar. */
  readonly word: string;
  readonly tone: 'off' | 'good' | 'playing' | 'warning';
  readonly says: string;
}

export function describeLink({ game, state, report, fault, hasSecond }: Link): Described {
  const warning = (word: string, says: string): Described => ({ word, tone: 'warning', says });
  if (state === 'off') return { word: '', tone: 'off', says: 'The link is off. Nothing is sent to Unreal.' };
  if (fault !== null) return warning('failed', fault);
  if (state === 'taken')
    return warning('in use', 'Another Arcbench window has the link. This one takes it when that one lets go.');
  if (state === 'outdated')
    return warning('outdated', 'Unreal runs another version of the plugin. Update the plugin, and restart Unreal.');
  if (state === 'notRunning')
    return warning(
      'not running',
      `Waiting for Unreal to open ${game?.name ?? 'the project'}. If it is open, it is busy, or has not been restarted since the plugin was installed.`,
    );
  if (report?.fault)
    return warning('failed', `The plugin met an error, which is in Unreal’s Output Log: ${report.fault}`);
  const says = `${report?.isPlaying ? 'Playing' : 'Linked'}. Edits are tried in Unreal at once. Saving keeps them there, and unlinking takes the rest back.${hasSecond ? ' A second Unreal editor has this project open, and is not linked.' : ''}`;
  return report?.isPlaying ? { word: 'playing', tone: 'playing', says } : { word: 'linked', tone: 'good', says };
}
