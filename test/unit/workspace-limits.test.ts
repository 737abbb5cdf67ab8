// Files at and past each limit, given to the real CLI in a process whose heap is capped.
import assert from 'node:assert/strict';
import { linkSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { encode } from 'fast-png';
import { limits } from '../../schemas/limits';
import { runMeasured } from '../bench/measured-cli.mjs';

const room = limits.fileBytes - 100;
const filled = (start: string, part: string, end: string): string =>
  start + part.repeat(Math.floor(room / Buffer.byteLength(part))) + end;
const strokes = (part: string): string => filled('{"layers":{"upper":{"strokes":[', part, ']}}}');

/** A kind's suffix, the text, and what the report must say. */
const cases: Record<string, [string, () => string, RegExp]> = {
  'line breaks': ['.storm.json', () => filled('{', '\n', '"sed": 1}'), /:16777117:1: .*Unknown key.*\n.*"sed": 1/],
  spaces: ['.storm.json', () => filled('{', ' ', '"sed": 1}'), /Unknown key/],
  comments: ['.storm.json', () => filled('{', '/**/', '"sed": 1}'), /Unknown key/],
  escapes: ['.storm.json', () => filled('{"description": "', '\\n', '", "sed": 1}'), /Unknown key/],
  'one key': ['.storm.json', () => filled('{"', 'é', '": 1}'), /Unknown key/],
  'one number': ['.storm.json', () => filled('{"seed": ', '9', '}'), /finite/],
  'one quoted number': ['.storm.json', () => filled('{"seed": "1', ' ', 'x"}'), /must be a number/],
  'one word': ['.storm.json', () => filled('', 'x', ''), /Unexpected/],
  'one path': ['.storm.json', () => filled('{"extends": "', 'a/', '.storm.json"}'), /limit of 4096/],
  nesting: ['.storm.json', () => filled('', '[', ''), /limit of 64/],
  'duplicate keys': ['.storm.json', () => filled('{', '"seed":1,', '}'), /limit of 100 errors/],
  values: ['.storm.json', () => filled('[', `[${'0,'.repeat(1000)}],`, ']'), /limit of 100000/],
  'curve keys': ['.storm.json', () => filled('{"curves":{"anvilFill":[', '[0,0],', ']}}'), /limit for a curve is 1024/],
  storms: ['.storm-scene.json', () => filled('{"storms":[', '{},', ']}'), /limit is 8/],
  strokes: ['.storm-flow.json', () => strokes('{"points":[[0,0]]},'), /limit of 50000/],
  'points of one stroke': [
    '.storm-flow.json',
    () => filled('{"layers":{"upper":{"strokes":[{"points":[', '[0,0],', ']}]}}}'),
    /limit is 1024/,
  ],
  'clamped points': ['.storm-flow.json', () => strokes(`{"points":[${'[9,9],'.repeat(1000)}]},`), /acts as 2/],
  paint: [
    '.storm-flow.json',
    () => strokes(`{"radius":0.5,"points":[${'[0,0],[1,1],'.repeat(500)}[0,0]]},`),
    /billion/,
  ],
};

describe('under a heap of 128 MiB, validate', () => {
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(path.join(tmpdir(), 'stormwright-limits-'))));
  afterEach(() => rmSync(folder, { recursive: true }));
  const write = (name: string, content: string | Uint8Array): void => writeFileSync(path.join(folder, name), content);

  function reports(expected: RegExp, mostMebibytes = 300): void {
    const { status, stdout, stderr, mebibytes } = runMeasured(['validate', '--strict'], folder, [
      '--max-old-space-size=128',
    ]);
    assert.deepEqual([status, stderr], [1, '']);
    assert.match(stdout, expected);
    // Typed arrays and the text of large files lie outside the heap.
    assert.ok(mebibytes < mostMebibytes, `${mebibytes} MiB`);
  }

  for (const [name, [suffix, text, expected]] of Object.entries(cases)) {
    it(`reports on 16 MiB of ${name}`, () => {
      write(`a${suffix}`, text());
      reports(expected);
    });
  }

  it('refuses an asset and an image of 4 GiB', () => {
    write('a.storm-flow.json', '{ "layers": { "upper": { "image": "b.png" } } }');
    for (const name of ['b.png', 'c.storm.json']) {
      write(name, '');
      truncateSync(path.join(folder, name), 2 ** 32);
    }
    reports(/limit for an image[^]*limit for an asset is 16 MiB/);
  });

  it('refuses an image that is too wide, and too long a chain of extends', () => {
    write('a.storm-flow.json', '{ "layers": { "upper": { "image": "b.png" } } }');
    write(
      'b.png',
      encode({ width: limits.imageSide + 1, height: 1, channels: 1, data: new Uint8Array(limits.imageSide + 1) }),
    );
    for (let link = 0; link < 500; link++) write(`c${link}.storm.json`, `{ "extends": "c${link + 1}.storm.json" }`);
    reports(/8192 on a side[^]*limit of 16/);
  });

  it('checks 640 MiB of text without holding it', () => {
    write('text', filled('{ "sed": 1, "description": "', 'x', '" }'));
    for (let file = 0; file < 40; file++) linkSync(path.join(folder, 'text'), path.join(folder, `a${file}.storm.json`));
    // Some ten files may wait for the collector.
    reports(/40 assets checked: 40 errors/, 480);
  });
});
