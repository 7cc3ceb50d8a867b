import { type Finding, warningsFrom } from '../../fields/finding';
import { matchesTag } from './abilities';
import { type ActionsSetup, TAGS, THROW_EVENT } from './actions-setup';

const NEEDED_BLOCKS = [
  ['throwBlockedBy', TAGS.dead, 'the dead can throw'],
  ['throwBlockedBy', TAGS.busy, 'throws overlap each other, melee and equips'],
  ['throwBlockedBy', TAGS.refireLock, 'a throw can start in mid-burst'],
  ['throwBlockedBy', TAGS.sidearm, 'the left hand throws while it holds the sidearm'],
  ['sidearmBlockedBy', TAGS.busy, 'the sidearm can be drawn in mid-throw'],
] as const;

/** Where the throw and sidearm abilities are set up otherwise than the game's design asks. */
export const checkWiring = (setup: ActionsSetup): Finding[] =>
  warningsFrom<keyof ActionsSetup>([
    ...NEEDED_BLOCKS.map(
      ([key, tag, outcome]) =>
        [!setup[key].some((wanted) => matchesTag(tag, wanted)), key, `Without ${tag}, ${outcome}. Add it.`] as const,
    ),
    [
      !setup.throwOwnsBusy,
      'throwOwnsBusy',
      'A throw then blocks nothing, so the player can fire, draw or throw again in the middle of one. Turn this on.',
    ],
    [
      !matchesTag(THROW_EVENT, setup.throwTrigger),
      'throwTrigger',
      `The button sends ${THROW_EVENT}, so in the game this ability never starts. Use that tag.`,
    ],
    [
      setup.throwNetExecution !== 'LocalPredicted',
      'throwNetExecution',
      'The press must start it on the player’s machine, and only the server can spawn the grenade. Use Local Predicted.',
    ],
    [
      setup.releasedBy !== 'Delay',
      'releasedBy',
      'A dedicated server may not animate the mesh, and then no notify comes and no grenade spawns. Use a Delay of Throw Release Time.',
    ],
  ]);
