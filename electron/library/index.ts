import { isError } from '#core/fields/finding';
import { checkArguments } from './arguments';
import { runCheck } from './check';
import { ArcbenchError } from './error';
import { runExport } from './export';
import { asFailure } from './failure';
import { openHandle, reopen, snapshotOf } from './handles';
import { runImport } from './import';
import { runPull } from './pull';
import { runReport } from './report';
import { runRoster } from './roster';
import { runScan } from './scan';
import { runScatter } from './scatter';
import { runSimulate } from './simulate';
import { runSolve } from './solve';
import { runSweep } from './sweep';
import type {
  CheckOptions,
  CheckResult,
  ExportOptions,
  ExportResult,
  ImportClassOptions,
  ImportResult,
  Project,
  PullOptions,
  PullResult,
  ReportOptions,
  ReportResult,
  RosterOptions,
  RosterResult,
  ScanOptions,
  ScanResult,
  ScatterOptions,
  ScatterResult,
  SimulateResult,
  SolveOptions,
  SolveResult,
  SweepOptions,
  SweepResult,
  TriedValues,
  ValidateResult,
} from './types';
import { runValidate } from './validate';

export { ArcbenchError } from './error';
export type * from './types';

/** The data that `--json` prints. It is a copy, so that a caller who changes it cannot change a later result. */
async function answer<Result>(
  given: Parameters<typeof checkArguments>[0],
  run: () => Promise<Result>,
  copy = (result: Result): Result => JSON.parse(JSON.stringify(result)),
): Promise<Result> {
  try {
    checkArguments(given);
    return copy(await run());
  } catch (problem) {
    throw asFailure(problem);
  }
}

function unlessFailed<Result extends ValidateResult>({ result }: { readonly result: Result }): Result {
  if (result.diagnostics.some(isError)) throw new ArcbenchError(result.diagnostics);
  return result;
}

/**
 * Reads a project folder. A fault in a document fails only the calls that use that document.
 *
 * @example
 * const project = await openProject('game');
 * const scenarios = project.documents.filter(({ kind }) => kind === 'scenario');
 */
export function openProject(folder: string): Promise<Project> {
  return answer(
    { folder },
    () => openHandle(folder),
    (handle) => handle,
  );
}

/**
 * Lists the errors and warnings in every document, without simulating. Errors are its result, so it does not reject.
 *
 * @example
 * const { diagnostics } = await validate(project);
 * const sound = diagnostics.every(({ severity }) => severity !== 'error');
 */
export function validate(project: Project): Promise<ValidateResult> {
  return answer({}, async () => (await runValidate(snapshotOf(project))).result);
}

/**
 * Runs a scenario once. Tried values are checked as a file's are, and are not saved.
 *
 * @example
 * const { metrics } = await simulate(project, 'Range Throw', { 'Frag.FuseTime': 3 });
 * console.log(metrics.detonationDistance);
 */
export function simulate(project: Project, scenario: string, tried: TriedValues = {}): Promise<SimulateResult> {
  return answer({ scenario, tried }, () => runSimulate(snapshotOf(project), scenario, tried).then(unlessFailed));
}

/**
 * Judges every scenario's targets. A target that is missed, or cannot be run, makes `passed` false.
 *
 * @example
 * const { passed, targets } = await check(project);
 * if (!passed) console.log(targets.filter(({ met }) => !met));
 */
export function check(project: Project, options: CheckOptions = {}): Promise<CheckResult> {
  return answer({ 'check options': options }, async () => (await runCheck(snapshotOf(project), options)).result);
}

/**
 * Runs a scenario many times, aimed evenly within a cone. One seed always gives one result.
 *
 * @example
 * const { metrics } = await scatter(project, 'Through the Door', { count: 500, aimError: 3 });
 * console.log(metrics.detonationDistance?.median);
 */
export function scatter(project: Project, scenario: string, options: ScatterOptions = {}): Promise<ScatterResult> {
  return answer({ scenario, 'scatter options': options }, () =>
    runScatter(snapshotOf(project), scenario, options).then(unlessFailed),
  );
}

/**
 * Runs a scenario once for each value of one number field.
 *
 * @example
 * const { runs } = await sweep(project, 'Range Throw', { vary: 'Frag.ThrowForce', values: [1200, 1800] });
 * for (const { value, metrics } of runs) console.log(value, metrics.firstContactDistance);
 */
export function sweep(project: Project, scenario: string, options: SweepOptions = {}): Promise<SweepResult> {
  return answer({ scenario, 'sweep options': options }, () =>
    runSweep(snapshotOf(project), scenario, options).then(unlessFailed),
  );
}

/**
 * Finds the nearest values that meet the targets of one or more scenarios, and break no target that passes in another.
 * If there are none, `solved` is false.
 *
 * @example
 * const { solved, values } = await solve(project, 'Range Throw', { vary: ['Frag.ThrowForce'] });
 * if (solved) await simulate(project, 'Range Throw', values);
 */
export function solve(
  project: Project,
  scenarios: string | readonly string[],
  options: SolveOptions,
): Promise<SolveResult> {
  const names = [scenarios].flat();
  return answer({ scenarios: names, 'solve options': options }, async () => {
    const outcome = await runSolve(snapshotOf(project), names, options);
    if (outcome.result.solved && options.write) await reopen(project);
    const isMiss = !outcome.result.solved && outcome.result.targets.length > 0;
    return isMiss ? outcome.result : unlessFailed(outcome);
  });
}

/**
 * Imports one of the game's tables or objects as a class, which it makes or extends, and saves the project.
 *
 * @example
 * await importClass(project, 'DT_Throwables.json', { class: 'Throwable', previewAs: 'grenade', map: { Speed: 'ThrowForce' } });
 */
export function importClass(project: Project, file: string, options: ImportClassOptions): Promise<ImportResult> {
  return answer({ file, 'import options': options }, async () => {
    const pairs = (given = {}): string[] => Object.entries(given).map(([name, value]) => `${name}=${value}`);
    const outcome = await runImport(snapshotOf(project).folder, file, {
      ...options,
      sheet: [options.sheet ?? []].flat(),
      map: pairs(options.map),
      unit: pairs(options.unit),
    });
    await reopen(project);
    return unlessFailed(outcome);
  });
}

/**
 * Makes or updates classes and assets from an Unreal project's saved packages, and saves the project. A conflict or a
 * package that cannot be read is an error among the result's diagnostics, and all the rest is still pulled.
 *
 * @example
 * const { conflicts } = await pull(project, 'Shooter/Shooter.uproject', { only: ['/Game/Grenades/BP_Frag'] });
 * for (const { asset, field, ours, game } of conflicts) console.log(asset, field, ours, game);
 */
export function pull(project: Project, game: string, options: PullOptions = {}): Promise<PullResult> {
  return answer({ folder: game, 'pull options': options }, async () => {
    const { result } = await runPull(snapshotOf(project).folder, game, {
      ...options,
      map: Object.entries(options.map ?? {}),
    });
    await reopen(project);
    return result;
  });
}

/**
 * Writes the assets for the game. If an asset has an error, it writes the others and then rejects. A table that would
 * lack a row is not written.
 *
 * @example
 * const { files } = await exportAssets(project, { as: 'datatable-csv', out: 'Content/Data' });
 */
export function exportAssets(project: Project, options: ExportOptions = {}): Promise<ExportResult> {
  return answer({ 'export options': options }, () => runExport(snapshotOf(project), options).then(unlessFailed));
}

/**
 * Runs each asset in a scenario, and works out its kill figures for each enemy. It rejects if an asset cannot be run.
 *
 * @example
 * const { rows } = await roster(project, 'Range Throw', { enemies: ['Grunt', 'Brute'] });
 * for (const { asset, enemy, metrics } of rows) console.log(asset, enemy, metrics.hitsToKill);
 */
export function roster(project: Project, scenario: string, options: RosterOptions = {}): Promise<RosterResult> {
  return answer(
    { scenario, 'roster options': options },
    () => runRoster(snapshotOf(project), scenario, options).then(unlessFailed),
    // Each row is made for this call alone.
    ({ rows, diagnostics }) => ({ rows, diagnostics: structuredClone(diagnostics) }),
  );
}

/**
 * Makes one web page of what has changed since a baseline, for someone who does not have Arcbench.
 *
 * @example
 * const { summary, html } = await report(project, { since: project.folder });
 * console.log(summary, html.length);
 */
export function report(project: Project, options: ReportOptions): Promise<ReportResult> {
  return answer({ 'report options': options }, () => runReport(snapshotOf(project), options));
}

/**
 * Lists what can be tuned in an Unreal project, given by its folder or its `.uproject`. With `only`, it reads those assets'
 * values, and rejects if one cannot be read.
 *
 * @example
 * const { assets } = await scan('Shooter', { only: ['/Game/Grenades/BP_Frag'] });
 * console.log(assets[0]?.values?.['ProjectileMovement.InitialSpeed']);
 */
export function scan(game: string, options: ScanOptions = {}): Promise<ScanResult> {
  return answer({ folder: game, 'scan options': options }, () => runScan(game, options).then(unlessFailed));
}
