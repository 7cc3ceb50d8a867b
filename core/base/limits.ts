/** Hard limits. Input past one is refused with a message that names it. */
export const LIMITS = {
  documentBytes: 16 * 1024 * 1024,
  documentDepth: 64,
  /** Of a workbook once it is unpacked, and the cells from A1 to the last one used in each of its tabs. */
  workbookBytes: 64 * 1024 * 1024,
  workbookCells: 5_000_000,
  /** In one list of a document. */
  items: 250_000,
  /** In one curve. */
  curveKeys: 256,
  /** In one class, the members of its structs included, and how deep those structs, lists and maps can nest. */
  properties: 5000,
  propertyDepth: 16,
  /** Characters. */
  formula: 1000,
  /** In all the meshes of a level. */
  triangles: 2_000_000,
  /** Actors and placed shapes in one of the game's maps, with those of its level instances. */
  mapParts: 2_000_000,
  /** Of one mesh file. Its textures count, although they are not read. */
  meshBytes: 1024 * 1024 * 1024,
  /** s */
  duration: 120,
  /** s. A recording's times may be seconds since 1970. */
  clock: 10_000_000_000,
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
  /** Of work in one run, as `kinds/budget.ts` counts it. The heaviest starter scenario takes under a hundredth. */
  steps: 50_000_000,
  /** Hits, samples and contacts that one run holds at once: a few hundred MB. */
  records: 2_000_000,
  /** In a printed trace. At up to 20 characters each, more would be too long for a script to read as one string. */
  printedValues: 25_000_000,
  /** In all the runs of a scatter, a reach map or a hit chance: steps of work, and runs times metrics. */
  studySteps: 10_000_000_000,
  studyFigures: 200_000_000,
  /** In all the objects of a grab, and the pairs of those that start inside one another. */
  parts: 50_000,
  overlaps: 150_000,
  /** In the replays of all the test weights of a grab. */
  testWeightTicks: 500_000,
  /** cm from the origin on each axis: 100 km, where a double still resolves CONTACT_DISTANCE. */
  coordinate: 10_000_000,
} as const;

export const TOO_LARGE = `The file is larger than the limit of ${LIMITS.documentBytes / 2 ** 20} MB.`;
