// Every tolerance of the simulation, with its unit and its reason.

/** cm. Closer than this is touching: far below anything visible, and 50 times a double's error at the world's edge. */
export const CONTACT_DISTANCE = 1e-7;

/** Cosine. A sphere that closes on a surface more slowly than this runs along it: rounding must not snag a slide. */
export const GRAZING_COSINE = 1e-9;

/** A sweep halves its remaining error at worst (on an exact graze), so this many steps exhaust a double. */
export const MAX_SWEEP_STEPS = 64;

/** s. Time left in a tick below this is rounding, and is not simulated. */
export const MIN_STEP = 1e-6;

/** cm/s. A velocity that was scaled to a limit may still pass it by rounding, but never by this much. */
export const SPEED_ROUNDING = 1e-6;

/** Fraction of a sweep. A second hit this early means that the sphere never left the surface. */
export const REPEAT_HIT_FRACTION = 1e-4;

/** Cosine of one degree. Two normals closer than this belong to one surface. */
export const SAME_NORMAL_COSINE = 0.999845;

/** Cosine. A rebound flatter than this (0.57 degrees) is a slide. */
export const SLIDE_COSINE = 0.01;

/** Cosine. Surfaces that meet at 90 degrees form a crease, although rotated boxes miss zero by rounding. */
export const CREASE_COSINE = 1e-9;

/** cm. The gap left after pushing a sphere out of geometry, so that its first sweep starts free. */
export const PUSH_OUT_GAP = 0.125;

/** A corner needs a push for each of its three faces. A sphere still inside after this many is buried. */
export const MAX_PUSH_OUTS = 8;

/** Cosine of 45 degrees. A surface flatter than this is ground that a character can stand on. */
export const GROUND_COSINE = Math.SQRT1_2;

/** cm. A route that keeps this much further off than its radius cannot be a touch, whatever the rounding of a sweep. */
export const CLEAR_GAP = 1e-4;
