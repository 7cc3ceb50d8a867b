/** Hard limits. Input past one is refused with a message that names it. */
export const LIMITS = {
  documentBytes: 16 * 1024 * 1024,
  documentDepth: 64,
  /** In all the meshes of a level. */
  triangles: 2_000_000,
  /** Of one mesh file. Its textures count, although they are not read. */
  meshBytes: 1024 * 1024 * 1024,
  /** s */
  duration: 120,
  /** Ticks a second. */
  tickRate: [10, 1000],
  /** cm/s */
  speed: 200_000,
  /** kg */
  mass: [0.01, 10_000],
  /** Stiffness and damping. */
  gain: 100_000,
  interpolationSpeed: 1000,
  /** Shots in one volley, and in all the volleys of a scenario. */
  count: 4096,
  shots: 16_384,
  /** Runs in one scatter. */
  runs: 5_000_000,
  /** cm from the origin on each axis: 100 km, where a double still resolves CONTACT_DISTANCE. */
  coordinate: 10_000_000,
} as const;

export const TOO_LARGE = `The file is larger than the limit of ${LIMITS.documentBytes / 2 ** 20} MB.`;
