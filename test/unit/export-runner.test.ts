import assert from 'node:assert/strict';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { DiskFolder } from '../../cli/write-whole';
import { nodeZlib } from '../../cli/zlib';
import { exportFormat, jsonFile, type ExportContext, type ExportJob } from '../../engine/export/format';
import { describeProgress, ProgressMeter } from '../../engine/export/progress';
import { runExport, type ExportHost } from '../../engine/export/run-export';
import { namesTaken } from '../../engine/export/sequence';
import { StagedNames } from '../../engine/export/staged-names';
import { eventually } from '../launch/eventually';
import { materialWith } from './materials';
import { load, loadScene } from './memory-assets';

/** Writes each frame's time, and a sidecar. `during` is called in the middle of the first file. */
function formatWith(during: (time: number, context: ExportContext) => unknown = () => undefined) {
  return exportFormat({
    ...{ title: 'Times', description: '', extensions: ['.txt'], timing: 'sequence', options: {} },
    framesAtOnce: () => 3,
    files: ({ name, time }) => [
      {
        name,
        async *chunks(context) {
          yield Buffer.from('time ');
          await during(time, context);
          yield Buffer.from(String(time));
        },
      },
      jsonFile(`${name}.json`, () => time),
    ],
  });
}

describe('running an export', () => {
  let folder: string;
  let job: ExportJob;
  let gpuError: { message: string } | undefined;
  const device = { lost: new Promise(() => {}), pushErrorScope() {}, popErrorScope: async () => gpuError };
  const read = (name: string): string => readFileSync(path.join(folder, name), 'utf8');
  const framesThere = (...frames: number[]): void =>
    assert.deepEqual(
      readdirSync(folder).sort(),
      frames.flatMap((frame) => ['', '.json', '.state.json'].map((ending) => `f.${frame}.txt${ending}`)),
    );

  /** Returns the frames that were written. */
  async function run(format = formatWith(), changes: Partial<ExportJob> = {}, host: Partial<ExportHost> = {}) {
    const written: number[] = [];
    const onFile = (name: string): unknown => name.endsWith('.txt') && written.push(Number(name.split('.')[1]));
    const usual = {
      device,
      zlib: nodeZlib,
      signal: new AbortController().signal,
      folder: new DiskFolder(folder),
      onFile,
    };
    await runExport(format, { ...job, ...changes }, { ...usual, ...host } as ExportHost);
    return written;
  }

  beforeEach(async () => {
    folder = mkdtempSync(path.join(tmpdir(), 'stormwright-runner-'));
    gpuError = undefined;
    const scene =
      (
        await loadScene({
          cues: [
            { time: 1.2, action: 'dissolve' },
            { time: 1.5, action: 'playLightning' },
          ],
        })
      ).scene ?? assert.fail();
    const frames = { first: 0, last: 5, fps: 2 };
    job = { scene, asset: { kind: 'scene', value: scene }, options: {}, name: 'f.#.txt', time: 0, frames };
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  it('overlaps a few frames, and puts them in place in order', async () => {
    const begun: number[] = [];
    const format = formatWith(async (time) => {
      begun.push(time);
      if (time > 0) return;
      await eventually(() => assert.equal(begun.length, 3));
      await eventually(() => assert.equal(readdirSync(folder).length, 6));
      assert.deepEqual(begun, [0, 0.5, 1]);
    });
    assert.deepEqual(await run(format), [0, 1, 2, 3, 4, 5]);
    framesThere(0, 1, 2, 3, 4, 5);
    assert.equal(read('f.3.txt'), 'time 1.5');
  });

  it('logs the same for a frame whichever range it is in, and each event once', async () => {
    const logs = (): string => [0, 1, 2, 3, 4, 5].map((frame) => read(`f.${frame}.txt.state.json`)).join('');
    await run();
    const whole = logs();
    await Promise.all([0, 3].map((first) => run(formatWith(), { frames: { first, last: first + 2, fps: 2 } })));
    assert.equal(logs(), whole);
    const records = whole
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    assert.deepEqual(records.map(({ frame, time }) => [frame, time])[3], [3, 1.5]);
    assert.deepEqual(records.map(({ states }) => states[0].lifecycle.state).slice(2, 4), ['mature', 'dissolving']);
    const starting = records.filter(({ events }) => /lightningStart/.test(JSON.stringify(events)));
    assert.deepEqual(
      starting.map(({ frame }) => frame),
      [3],
    );
  });

  it('resumes with the frames that lack a file, or were made from anything else', async () => {
    const resumed = (changes: Partial<ExportJob> = {}): Promise<number[]> =>
      run(formatWith(), changes, { resume: true });
    await run(formatWith(), { frames: { first: 0, last: 4, fps: 2 } });
    for (const name of ['f.1.txt', 'f.2.txt.json', 'f.3.txt.state.json']) rmSync(path.join(folder, name));
    assert.deepEqual(await resumed(), [1, 2, 3, 5]);
    assert.deepEqual(await resumed(), []);
    await run(formatWith(), { name: 'f.4.txt', frames: undefined, time: 99 });
    assert.deepEqual(await resumed(), [4]);
    for (const change of [
      { scene: (await loadScene({})).scene },
      { options: { size: 2 } },
      { frames: { first: 0, last: 5, fps: 3 } },
    ]) {
      job = { ...job, ...change };
      assert.equal((await resumed()).length, 6, Object.keys(change)[0]);
    }
  });

  it('resumes a scene with a material from another checkout, unless the material differs', async () => {
    const resumedIn = async (folder: string, statements: string): Promise<number> => {
      const files = { [`${folder}/a.storm-scene.json`]: { clouds: { material: 'a.wgsl' } } };
      const { scene } = await load({ ...files, [`${folder}/a.wgsl`]: materialWith(statements) });
      return (await run(formatWith(), { scene }, { resume: true })).length;
    };
    assert.deepEqual(
      [await resumedIn('/a', ''), await resumedIn('/b', ''), await resumedIn('/b', 'cloud.top = 1;')],
      [6, 0, 6],
    );
  });

  const endings: Record<string, (cancel: AbortController) => void> = {
    'is cancelled': (cancel) => cancel.abort(new Error('It stopped')),
    fails: () => assert.fail('It stopped'),
    'meets a fault of the GPU': () => (gpuError = { message: 'It stopped' }),
  };
  for (const [title, end] of Object.entries(endings)) {
    it(`keeps the finished frames and the old ones, and nothing else, when it ${title}`, async () => {
      await run(formatWith(), { frames: { first: 2, last: 2, fps: 1 } });
      const cancel = new AbortController();
      const format = formatWith(async (time) => {
        if (time !== 1) return;
        await eventually(() => read('f.1.txt.state.json'));
        end(cancel);
      });
      await assert.rejects(run(format, {}, { signal: cancel.signal }), /It stopped/);
      framesThere(0, 1, 2);
      assert.equal(read('f.2.txt'), 'time 2');
    });
  }

  it('leaves the old files and no other when the disk is full', async () => {
    const frames = { first: 2, last: 2, fps: 1 };
    await run(formatWith(), { frames });
    const disk = new DiskFolder(folder);
    symlinkSync('/dev/full', path.join(folder, `${disk['names'].prefix}1.partial`));
    await assert.rejects(
      run(formatWith(), { frames: { ...frames, fps: 4 } }, { folder: disk }),
      /Cannot write .*f\.2\.txt\.json: ENOSPC/,
    );
    framesThere(2);
    assert.equal(read('f.2.txt'), 'time 2');
  });

  it('refuses a frame whole if a folder has the name of one of its files', async () => {
    mkdirSync(path.join(folder, 'f.0.txt.json'));
    await assert.rejects(run(), /f\.0\.txt\.json: there is a folder/);
    assert.deepEqual(readdirSync(folder), ['f.0.txt.json']);
  });

  it('clears what a stopped machine left long ago, but not what another is writing', async () => {
    const names = new StagedNames();
    const [old, fresh] = [names.next(), names.next()];
    for (const name of [old, fresh, 'old.partial']) writeFileSync(path.join(folder, name), '');
    for (const name of [old, 'old.partial']) utimesSync(path.join(folder, name), 1, 1);
    new DiskFolder(folder);
    await eventually(() => assert.deepEqual(readdirSync(folder).sort(), [fresh, 'old.partial']));
  });

  it('tells which files it would replace, however many frames there are', () => {
    const long = { ...job, name: 'a#b.##0.txt', frames: { first: 5, last: 9_000_000, fps: 24 } };
    const taken = ['a#b.050.txt', 'A#B.123450.TXT', 'a#b.070.txt.json'];
    const free = ['a#b.040.txt', 'a#b.50.txt', 'a#b.051.txt', 'a#b.txt', 'other'];
    assert.deepEqual(namesTaken(formatWith(), long, [...free, ...taken]), taken);
    assert.deepEqual(namesTaken(formatWith(), { ...job, frames: undefined }, ['f.#.txt', 'f.1.txt']), ['f.#.txt']);
  });
});

describe('the progress of an export', () => {
  it('judges the time left by the frames that are drawn, and not by start-up or by those skipped', () => {
    let [now, shown] = [0, ''];
    const meter = new ProgressMeter(
      100,
      (progress) => (shown = describeProgress(progress)),
      () => now,
    );
    for (let frame = 0; frame < 50; frame++) meter.finish({}, 'skipped');
    now = 30;
    meter.finish({}, 'written');
    assert.equal(shown, '51%, 51 of 100 frames');
    now = 33;
    meter.advance({}, 0.5);
    assert.equal(shown, '51%, 51 of 100 frames, 4 min 51 s left');
  });
});
