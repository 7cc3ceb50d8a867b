import base from '../../playwright.config';

export default { ...base, projects: undefined, testDir: '.', testMatch: 'pictures.ts' };
