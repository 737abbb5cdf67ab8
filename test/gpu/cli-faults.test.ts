import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { CliFolder, sceneName } from './cli-folder';

const render = 'render a.storm.json --out a.png';
const sequence = 'render a.storm.json --out a.#.png';

const badCalls: [string, RegExp][] = [
  ['render --out a.png', /Name the asset/],
  ['render a.storm.json', /--out/],
  [`${render} bad.storm.json`, /Name one asset/],
  ['render missing.storm.json --out a.png', /missing\.storm\.json/],
  ['render a.storm.json --out a.jpg', /\.png.*\.exr.*"\.jpg"/],
  ['render a.storm.json --out a.storm.json/a.png', /Cannot make the folder/],
  [`${render} --colour red`, /--colour/],
  [`${render} --size`, /--size/],
  [`${render} --size 640`, /--size must be WIDTHxHEIGHT/],
  [`${render} --size 0x10`, /--size must be WIDTHxHEIGHT/],
  [`${render} --size 16385x1`, /--size is limited to \d+ pixels/],
  [`${render} --time soon`, /--time must be a number/],
  [`${render} --time=-1`, /--time must be a number/],
  [`${render} --quality auto`, /--quality must be .*reference/],
  [`${render} --view depth`, /--view must be .*opacity/],
  [`${render} --camera air`, /no camera "air".*has no cameras/],
  [`render ${sceneName} --out a.png --camera sky`, /no camera "sky".*ground.*air/],
  [`${render} --set shape.radius`, /key\.path=JSON/],
  [`${render} --set shape.radius=big`, /not JSON/],
  [`${render} --set shape.raduis=1`, /Did you mean "radius"/],
  [`${render} --set shape.radius=true`, /--set cannot be applied/],
  [`${render} --fps 30`, /--fps needs --frames/],
  [`${render} --frames 0-1`, /place for the number/],
  [`${sequence} --frames 5-2`, /--frames must be FIRST-LAST/],
  [`${sequence} --frames 0-1 --fps 0`, /--fps must be a number/],
  [`${sequence} --frames 0-1 --time 1`, /--time cannot go with --frames/],
  [`${render} --resume`, /--resume needs --frames/],
  [`${sequence} --frames 9999999 --fps 0.5`, /time of the last frame/],
  ['export a.storm.json --out a.exr', /Choose a --format.*panorama/],
  ['export a.storm.json --format video --out a.mp4', /from the editor/],
  ['export a.storm.json --format panorama --out a.png', /\.exr.*\.hdr/],
  ['export a.storm.json --format panorama --out a.exr --resolution 101', /--resolution must be even/],
  ['export a.storm.json --format panorama --out new/a.exr --camera air', /no camera "air"/],
  ['bench', /Name the asset/],
  ['bench a.storm.json --size wide', /--size must be/],
  ['bench a.storm.json --out a.png', /--out/],
  ['bench a.storm.json --save a.storm.json', /Cannot make the folder/],
];

describe('faults in render and bench', () => {
  const cli = new CliFolder();

  /** The call fails in this way, and leaves the folder and the picture already in it as they were. */
  function assertRefused(args: string, exitCode: number, message: RegExp, env?: Record<string, string>): void {
    writeFileSync(cli.path('a.png'), 'old');
    const before = cli.added();
    const { status, stdout, stderr } = cli.run(args, env);
    assert.match(stderr, message);
    assert.doesNotMatch(stderr, /^\s+at .*(\.js|node:.*):\d+/m);
    assert.deepEqual({ status, stdout }, { status: exitCode, stdout: '' });
    assert.deepEqual(cli.added(), before);
    assert.equal(cli.read('a.png').toString(), 'old');
  }

  for (const [args, message] of badCalls) it(`${args} exits with 2`, () => assertRefused(args, 2, message));

  for (const args of ['render bad.storm.json --out a.png', 'bench bad.storm.json --save shots']) {
    it(`${args} exits with 1, and names the line`, () => assertRefused(args, 1, /bad\.storm\.json:1:\d+.*raduis/));
  }

  for (const args of [render, 'bench a.storm.json']) {
    it(`${args} exits with 2 and says what to do when there is no adapter`, () => {
      const missing = cli.path('no-driver.json');
      const env = { VK_ICD_FILENAMES: missing, VK_DRIVER_FILES: missing };
      assertRefused(args, 2, /no WebGPU adapter.*VK_ICD_FILENAMES/, env);
    });
  }

  it('leaves no partial file when the finished picture cannot be put in place', () => {
    mkdirSync(cli.path('taken.png'));
    assertRefused('render a.storm.json --out taken.png --size 4x4 --quality low', 2, /Cannot write taken\.png/);
  });
});
