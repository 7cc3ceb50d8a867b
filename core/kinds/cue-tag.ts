import { NONE } from '../fields/field';

/** A tag that is set, but that no gameplay cue can answer. The game's design spells the root both ways. */
export const isStrayCue = (tag: string): boolean => tag !== NONE && !/^GameplayCues?\./i.test(tag);

export const STRAY_CUE = 'A cue’s tag starts with GameplayCue, or no cue answers it.';
