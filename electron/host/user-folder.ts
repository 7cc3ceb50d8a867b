import envPaths from 'env-paths';

/** Where Arcbench keeps what belongs to one user and not to a project. */
export const userDataFolder = (): string => process.env.ARCBENCH_STATE || envPaths('arcbench', { suffix: '' }).data;
