import { chmodSync, existsSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { contentsOf, grenade, readText, writeFiles } from '../support/projects';

const file = (path, text) => ({ path, text, encoding: 'utf-8' });
const FRAG = file('Frag.json', '{"kind":"grenade"}');
const SMOKE = file('sub/Smoke.json', '{"kind":"grenade","values":{}}');
const edited = (before) => ({ before, after: { ...before, text: `${before.text}\n` } });
const created = (path) => ({ before: null, after: file(path, '{}') });

export const CONTRACT_FILES = { [FRAG.path]: FRAG.text, [SMOKE.path]: SMOKE.text };

/**
 * The rules of the file service, whichever way its messages travel. Each gets a project of CONTRACT_FILES, an empty
 * folder outside it, `send(name, argument)`, and its runner's `expect`.
 */
export const HOST_CONTRACT = {
  async 'reads every JSON file, but none in hidden folders or node_modules'({ project, send, expect }) {
    writeFiles(project, { '.git/a.json': '{}', 'node_modules/b.json': '{}', 'notes.txt': '', '._Frag.json': '\0' });
    expect(await send('read', null)).toMatchObject({ ok: true, value: { folder: project, files: [FRAG, SMOKE] } });
  },

  async 'sends the settings, and only the paths of other JSON, with nothing for a link that holds none'({
    project,
    outside,
    send,
    expect,
  }) {
    writeFiles(project, { 'arcbench.settings.json': '{}', 'Prices.json': '{"Price":300}' });
    symlinkSync(outside, join(project, 'Shared'), 'junction');
    expect((await send('read', null)).value).toMatchObject({
      files: [FRAG, { path: 'arcbench.settings.json' }, SMOKE],
      otherJson: ['Prices.json'],
    });
  },

  async 'never writes two documents to one path, or one over other JSON, in any letter case'({
    project,
    send,
    expect,
  }) {
    writeFiles(project, { 'Prices.json': '{"Price":300}' });
    const before = contentsOf(project);
    const refusal = async (...changes) => (await send('save', { project, changes })).error;
    const moved = (path) => ({ before: SMOKE, after: { ...SMOKE, path } });
    for (const path of ['Frag.json', 'FRAG.json']) {
      expect(await refusal(edited(FRAG), moved(path))).toMatch(/Two documents/);
      expect(await refusal(moved(path))).toMatch(/Frag.json already exists/);
    }
    expect(await refusal(created('\u00e9.json'), created('e\u0301.json'))).toMatch(/Two documents/);
    expect(await refusal(edited(SMOKE), moved('Flash.json'))).toMatch(/Two changes/);
    expect(await refusal(created('prices.json'))).toMatch(/Prices.json already exists/);
    expect(await refusal(moved('arcbench.settings.json'))).toMatch(/settings/);
    expect(contentsOf(project)).toEqual(before);
  },

  async 'names the files in an export’s way, and replaces them only with force'({ project, send, expect }) {
    writeFiles(project, { 'Out/Frag.json': '{"Price":300}' });
    const job = { project, folder: 'Out', format: 'json', files: [{ name: 'Frag.json', text: '{}\n' }] };
    expect((await send('export', job)).error).toMatch(/Frag.json is not recorded as an earlier export/);
    expect((await send('checkExport', job)).value).toEqual({
      changed: ['Frag.json'],
      inTheWay: [{ name: 'Frag.json', why: expect.stringContaining('lose the property Price') }],
    });
    await send('export', { ...job, force: true });
    expect(readText(project, 'Out/Frag.json')).toBe('{}\n');
    expect((await send('export', { ...job, folder: '.', force: true })).error).toMatch(/is a document/);
    expect((await send('export', { ...job, files: [] })).value.leftovers).toEqual(['Frag.json']);
  },

  async 'rewrites, creates, moves and deletes in one save, and leaves nothing else behind'({ project, send, expect }) {
    chmodSync(join(project, FRAG.path), 0o640);
    const changes = [
      edited(FRAG),
      created('new/One.json'),
      { before: SMOKE, after: { ...SMOKE, path: 'sub/Flash.json' } },
    ];
    expect(await send('save', { project, changes })).toEqual({ ok: true, value: null });
    expect(contentsOf(project)).toEqual({
      'Frag.json': `${FRAG.text}\n`,
      'new/One.json': '{}',
      'sub/Flash.json': SMOKE.text,
    });
    if (process.platform !== 'win32') expect(statSync(join(project, FRAG.path)).mode & 0o777).toBe(0o640);
    await send('save', { project, changes: [{ before: created('new/One.json').after, after: null }] });
    expect(existsSync(join(project, 'new/One.json'))).toBe(false);
  },

  async 'lets two files swap names, or one change its letter case'({ project, send, expect }) {
    const [a, b] = [
      { ...FRAG, path: SMOKE.path },
      { ...SMOKE, path: FRAG.path },
    ];
    await send('save', {
      project,
      changes: [
        { before: FRAG, after: a },
        { before: SMOKE, after: b },
      ],
    });
    await send('save', { project, changes: [{ before: b, after: { ...b, path: 'FRAG.json' } }] });
    expect(contentsOf(project)).toEqual({ 'FRAG.json': SMOKE.text, 'sub/Smoke.json': FRAG.text });
  },

  async 'saves nothing if one file has changed, is read-only, is in the way or cannot be written'({
    project,
    send,
    expect,
  }) {
    const refusal = async (change) => (await send('save', { project, changes: [edited(FRAG), change] })).error;
    expect(await refusal(edited({ ...SMOKE, text: '{}' }))).toMatch(/Smoke.json has changed on disk/);
    expect(await refusal(created(SMOKE.path))).toMatch(/already exists/);
    expect(await refusal(created('sub/Smoke.json/In.json'))).toMatch(/In.json cannot be written/);
    chmodSync(join(project, SMOKE.path), 0o444);
    expect(await refusal(edited(SMOKE))).toMatch(/read-only. Check it out/);
    expect(contentsOf(project)).toEqual(CONTRACT_FILES);
  },

  async 'writes nothing outside the project, and nothing but documents inside it'({ project, outside, send, expect }) {
    symlinkSync(outside, join(project, 'link'), 'junction');
    for (const path of [
      join('..', outside.split(/[/\\]/).at(-1), 'a.json'),
      join(outside, 'a.json'),
      'link/a.json',
      '.git/a.json',
      'run.sh',
    ]) {
      expect((await send('save', { project, changes: [created(path)] })).error).toMatch(
        /outside the project|not a place/,
      );
    }
    const files = [{ name: 'a.json', text: '{}' }];
    for (const folder of [outside, 'link'])
      expect((await send('export', { project, folder, files, format: 'json' })).error).toMatch(/outside/);
    expect(
      (await send('export', { project, folder: '.', format: 'json', files: [{ name: '../a.json', text: '' }] })).error,
    ).toMatch(/not the name/);
    expect((await send('save', { project: outside, changes: [created('a.json')] })).error).toMatch(
      /not the open project/,
    );
    expect(contentsOf(outside)).toEqual({});
  },

  async 'exports over an earlier export, but never over a document or a broken file'({ project, send, expect }) {
    const exportTo = (folder, text, name = 'Frag.json') =>
      send('export', { project, folder, format: 'json', files: [{ name, text }] });
    writeFiles(project, { 'Out/Other.json': { FuseTime: 1 } });
    await exportTo('Out', '{}', 'Old.json');
    await exportTo('Out', '{"FuseTime":1}');
    expect(await exportTo('Out', '{"FuseTime":2}')).toEqual({
      ok: true,
      value: { folder: join(project, 'Out'), leftovers: ['Old.json'] },
    });
    expect(readText(project, 'Out/Frag.json')).toBe('{"FuseTime":2}');
    expect((await exportTo('.', '{}')).error).toMatch(/is a document/);
    writeFileSync(join(project, 'Out/Frag.json'), JSON.stringify(grenade()).slice(0, -3));
    expect((await exportTo('Out', '{}')).error).toMatch(/may be a document/);
    expect(readText(project, FRAG.path)).toBe(FRAG.text);
  },

  async 'never saves over a newer format, even one that the page has seen'({ project, send, expect }) {
    const newer = file('New.json', '{"format":4,"kind":"grenade"}');
    writeFiles(project, { [newer.path]: newer.text });
    expect((await send('save', { project, changes: [edited(newer)] })).error).toMatch(/newer Arcbench/);
    expect(readText(project, newer.path)).toBe(newer.text);
  },

  async 'reads and adds meshes inside the project only, and replaces one only when told to'({
    project,
    outside,
    send,
    expect,
  }) {
    writeFiles(outside, { 'Secret.glb': 'secret' });
    symlinkSync(outside, join(project, 'link'), 'junction');
    const read = (path, offset = 0) => send('readMesh', { project, path, offset });
    const add = (path, text, replace = false) =>
      send('addMesh', { project, files: [{ path, base64: btoa(text) }], replace });

    for (const path of ['link/Secret.glb', join(outside, 'Secret.glb'), 'Frag.json']) {
      expect((await read(path)).error).toMatch(/outside the project|not a .glb/);
      expect((await add(path, 'x', true)).error).toMatch(/outside the project|not a place/);
    }
    await add('Yard.glb', 'first');
    expect((await add('Yard.glb', 'other')).value).toEqual({ inTheWay: ['Yard.glb'] });
    expect((await read('Yard.glb', 2)).value).toEqual({ base64: btoa('rst'), size: 5 });
    await add('Yard.glb', 'other', true);
    expect([readText(project, 'Yard.glb'), readText(outside, 'Secret.glb')]).toEqual(['other', 'secret']);
  },

  async 'keeps a page’s draft outside the project until it is empty'({ project, send, expect }) {
    const page = crypto.randomUUID();
    await send('keepDraft', { project, page, changes: [edited(FRAG)] });
    expect((await send('drafts', { project })).value).toMatchObject([{ page, changes: [edited(FRAG)] }]);
    expect(contentsOf(project)).toEqual(CONTRACT_FILES);
    expect((await send('keepDraft', { project, page: '../x', changes: [] })).error).toMatch(/malformed/);
    await send('keepDraft', { project, page, changes: [] });
    expect((await send('drafts', { project })).value).toEqual([]);
  },

  async 'answers a malformed request with a reason'({ project, send, expect }) {
    expect((await send('constructor', null)).error).toMatch(/no request named/);
    expect((await send('save', { project, changes: 'all' })).error).toMatch(/malformed/);
  },
};
