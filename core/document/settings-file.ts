/** The name of the settings file, which no document may take. */
export const SETTINGS_NAME = 'arcbench.settings';

/** What a team shares beside its documents. It has no `kind`, and a project works without it. */
export const SETTINGS_PATH = `${SETTINGS_NAME}.json`;
