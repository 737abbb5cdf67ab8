import assert from 'node:assert/strict';
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { decode } from 'fast-png';
import type { Browser, Page } from 'playwright-core';
import { launchChromium } from '../../scripts/setup/chromium.mjs';
import { root } from '../../scripts/setup/commands.mjs';
import { eventually, patienceMs } from '../launch/eventually';

const [width, height] = [240, 135];
const tower = [0.4, 0.45, 0.5, 0.7] as const;
/** Where the nearest turbine stands before the fields. */
const turbine = [0, 0.89, 0.2, 0.93] as const;

describe('npm run example', function () {
  this.bail(true);
  let browser: Browser;
  let server: ChildProcessWithoutNullStreams;
  let address: string;
  let page: Page;
  const complaints: string[] = [];

  before(async () => {
    server = spawn(process.execPath, ['scripts/example.mjs'], { cwd: root });
    let output = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (text) => (output += text));
    browser = await launchChromium();
    address = await eventually(() => /http:\/\/\S+/.exec(output)?.[0] ?? assert.fail(output));
    page = await browser.newPage({ viewport: { width: 4 * width, height: 4 * height }, deviceScaleFactor: 0.25 });
    page.on('console', (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()));
    page.on('pageerror', (error) => complaints.push(error.message));
    page.setDefaultTimeout(patienceMs);
    await page.goto(address);
  });
  after(async () => {
    server?.kill();
    await browser?.close();
  });

  /** The colours on screen in a box that is given in shares of the page. */
  async function screen(): Promise<(left: number, top: number, right: number, bottom: number) => number[][]> {
    const { data, channels } = decode(await page.screenshot());
    const pixels = Array.from({ length: width * height }, (_, at) => [
      ...data.subarray(at * channels, at * channels + 3),
    ]);
    return (left, top, right, bottom) =>
      pixels.filter((_, at) => {
        const [x, y] = [(at % width) / width, Math.floor(at / width) / height];
        return x >= left && x < right && y >= top && y < bottom;
      });
  }
  const shareOf = (colors: number[][], holds: (color: number[]) => boolean) =>
    colors.filter(holds).length / colors.length;
  const isBlue = ([red = 0, , blue = 0]: number[]) => blue > red + 40;
  const isLit = ([red = 0, , blue = 0]: number[]) => red > 150 && red > blue - 15;
  const isWhite = ([red = 0, , blue = 0]: number[]) => red > 120 && blue > 120;
  const isField = ([, green = 0, blue = 0]: number[]) => green > blue + 10;

  it("shows sky, a sunlit storm and fields, with the game's own turbine lit and standing in front", async () => {
    await page.getByText('Loading…').waitFor({ state: 'hidden' });
    assert.deepEqual(await page.getByRole('status').allInnerTexts(), []);
    await eventually(async () => {
      const within = await screen();
      assert.ok(shareOf(within(0, 0, 0.15, 0.2), isBlue) > 0.95, 'Sky');
      assert.ok(shareOf(within(...tower), isLit) > 0.4, 'The tower');
      assert.ok(shareOf(within(0.25, 0.93, 0.3, 1), isField) > 0.9, 'Fields');
      const ofTurbine = shareOf(within(...turbine), isWhite);
      assert.ok(ofTurbine > 0.01 && ofTurbine < 0.15, `The turbine covers ${ofTurbine} of its field.`);
    });
  });

  it('goes to dusk at a button, where the turbine loses the sun too, and has logged nothing', async () => {
    const brightest = (colors: number[][]) => Math.max(...colors.map(([red = 0]) => red));
    const turbineByDay = brightest((await screen())(...turbine));
    await page.getByRole('button', { name: 'Dusk' }).click();
    await eventually(async () => {
      const within = await screen();
      assert.equal(shareOf(within(...tower), isLit), 0);
      assert.ok(brightest(within(...turbine)) < 0.85 * turbineByDay);
    });
    assert.deepEqual(complaints, []);
  });

  it('says so when there is no WebGPU', async () => {
    await page.addInitScript(() => Object.defineProperty(navigator, 'gpu', { value: undefined }));
    await page.reload();
    await page.getByRole('status').getByText('no WebGPU adapter').waitFor();
  });
});
