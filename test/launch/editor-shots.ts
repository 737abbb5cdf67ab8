/** The pictures of docs/images/editors/. */
import { cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { decode, encode } from 'fast-png';
import type { Frame } from 'playwright-core';
import { root } from '../../scripts/setup/commands.mjs';
import { Prompts } from '../e2e/export';
import { surfaceOf, type } from '../e2e/visual/painting';
import { VisualWindow } from './visual-window';

const folder = path.join(root, 'docs', 'images', 'editors');
const themes = { dark: 'Default Dark Modern', light: 'Default Light Modern', contrast: 'Default High Contrast' };

const variant = `{
  "extends": "classic.storm.json",
  "description": "Broader, with a thinner anvil.",
  "shape": { "radius": 8500 },
  "anvil": { "depth": 0.8 },
  "curves": { "bodyCoverage": [[0.2, 1, "smooth"], [0.55, 0.62, "smooth"], [0.8, 0.44, "smooth"], [1, 0.32]] },
  "lighting": { "glow": { "color": "#7fd4e0" } }
}`;

const chase = `{
  "storms": [
    { "id": "main", "preset": "classic.storm.json", "velocity": [14, 9] },
    { "id": "flank", "preset": "low-precipitation.storm.json", "position": [-42000, 14000] }
  ],
  "cameras": [
    {
      "name": "chase",
      "position": [-16000, -36000, 60],
      "target": [-9000, 0, 7500],
      "fovDegrees": 34,
      "keys": [{ "time": 20, "position": [8000, -30000, 60] }, { "time": 40, "position": [24000, -14000, 60] }]
    }
  ],
  "terrain": { "hills": 160 }
}`;

const afternoon = '{ "extends": "builtin:fair", "clouds": { "coverage": 0.2, "stormClearing": 4 } }';

const coarse = `{
  "resolution": 96,
  "channels": [
    { "type": "perlinWorley", "frequency": 4, "octaves": 2, "range": [0.35, 1.05] },
    { "type": "perlinWorley", "frequency": 7, "range": [0.3, 1.1] },
    { "type": "worley", "frequency": 14, "range": [-0.05, 0.65], "invert": true },
    { "type": "perlin", "frequency": 3, "octaves": 3, "range": [0.2, 0.8] }
  ]
}`;

const example = (name: string): string => readFileSync(path.join(root, 'examples', name), 'utf8');
const tab = (editor: Frame, name: string) => editor.getByRole('tab', { name }).click();
const hasFootprint = (editor: Frame) => editor.getByText(/^inflow\.storm\.json/).waitFor();
const press = (editor: Frame, name: string) => editor.getByRole('button', { name }).first().click();

/** Without the title and status bars of the window. */
async function photograph({ page }: VisualWindow, type: 'png' | 'jpeg'): Promise<Uint8Array> {
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1000);
  return page.locator('.part.editor').screenshot({ type, ...(type === 'jpeg' && { quality: 88 }) });
}

async function converged(editor: Frame): Promise<void> {
  await press(editor, 'Pause');
  await editor.getByRole('slider', { name: 'Time', exact: true }).fill('1');
  const quality = editor.getByRole('combobox', { name: 'Quality' });
  await quality.click();
  await quality.getByRole('option', { name: 'Medium' }).click();
  await editor.locator('footer', { hasText: /medium.*converged/ }).waitFor({ timeout: 30 * 60_000 });
}

function sideBySide(pngs: Uint8Array[]): Uint8Array {
  const pictures = pngs.map((png) => decode(png));
  const { width = 0, height = 0, channels = 3 } = pictures[0] ?? {};
  const row = width * channels;
  const data = new Uint8Array(row * height * pictures.length);
  pictures.forEach((picture, column) => {
    for (let y = 0; y < height; y++)
      data.set(picture.data.subarray(y * row, (y + 1) * row), (y * pictures.length + column) * row);
  });
  return encode({ width: width * pictures.length, height, channels, data }, { zlib: { level: 9 } });
}

/** Those that are JPEG have a storm in them, and need WebGPU. */
const shots: Record<string, (window: VisualWindow) => Promise<Uint8Array>> = {
  async 'preset.jpg'(window) {
    const editor = await window.open('broad.storm.json', variant);
    await converged(editor);
    await editor.getByRole('option', { name: 'Key 2' }).click();
    return photograph(window, 'jpeg');
  },
  async 'scene.jpg'(window) {
    const editor = await window.open('chase.storm-scene.json', chase);
    await converged(editor);
    for (const name of ['chase', 'main']) await editor.locator(`.pin[aria-label="${name}"] .reach`).click();
    return photograph(window, 'jpeg');
  },
  async 'weather.jpg'(window) {
    await window.page.setViewportSize({ width: 1000, height: 600 });
    const editor = await window.open('afternoon.storm-weather.json', afternoon);
    await converged(editor);
    return photograph(window, 'jpeg');
  },
  async 'noise.jpg'(window) {
    const editor = await window.open('coarse.storm-noise.json', coarse);
    await editor.getByRole('radio', { name: 'Tiled' }).click();
    await converged(editor);
    return photograph(window, 'jpeg');
  },
  async 'export.png'(window) {
    const { page } = window;
    const prompts = new Prompts({ page, workspace: window.pathOf('') });
    await window.inHost(
      ({ commands, Uri }, file) => void commands.executeCommand('stormwright.export', Uri.file(file)),
      window.pathOf('classic.storm.json'),
    );
    await prompts.pick('Picture');
    await prompts.set('Frames', '0-239');
    await page.getByText('Frame rate').waitFor();
    await page.mouse.move(0, 600);
    await page.waitForTimeout(1000);
    return page.locator('.quick-input-widget').screenshot();
  },
  async 'rings.png'(window) {
    await window.setting('workbench.colorTheme', themes.light);
    await window.page.setViewportSize({ width: 1280, height: 480 });
    const editor = await window.open('broad.storm.json', variant);
    await press(editor, 'Hide the storm');
    await tab(editor, 'Rings');
    await editor.getByRole('searchbox').fill('glow');
    await press(editor, 'Lighting glow colour picker');
    return photograph(window, 'png');
  },
  async 'narrow.png'(window) {
    await window.page.setViewportSize({ width: 420, height: 640 });
    const editor = await window.open('hollow-eye.storm.json', example('hollow-eye.storm.json'));
    await press(editor, 'Hide the storm');
    const pictures = [];
    for (const [theme, pane] of [
      [themes.light, 'Details'],
      [themes.dark, 'Curves'],
      [themes.contrast, 'Rings'],
    ] as const) {
      await window.setting('workbench.colorTheme', theme);
      await tab(editor, pane);
      pictures.push(await photograph(window, 'png'));
    }
    return sideBySide(pictures);
  },
  async 'profile.png'(window) {
    await window.page.setViewportSize({ width: 1160, height: 760 });
    const editor = await window.open(
      'building/building.storm-profile.json',
      example('building/building.storm-profile.json'),
    );
    await editor.getByRole('slider', { name: 'Key 5' }).click();
    await editor.getByRole('radio', { name: 'Erase' }).click();
    await type(editor, 'Brush radius', '14');
    for (const reach of [0.5, 0.38, 0.24])
      await window.drag(surfaceOf(editor), [
        [0, 0.72],
        [reach / 2, 0.69],
        [reach, 0.6],
      ]);
    return photograph(window, 'png');
  },
  async 'flow.png'(window) {
    await window.page.setViewportSize({ width: 1160, height: 720 });
    await window.open('inflow/inflow.storm-flow.json', example('inflow/inflow.storm-flow.json')).then(hasFootprint);
    return photograph(window, 'png');
  },
  async 'flow-views.png'(window) {
    await window.page.setViewportSize({ width: 420, height: 620 });
    const editor = await window.open('inflow/inflow.storm-flow.json', example('inflow/inflow.storm-flow.json'));
    await hasFootprint(editor);
    const pictures = [];
    for (const [theme, view] of [
      [themes.dark, 'Colour'],
      [themes.light, 'Flow'],
      [themes.contrast, 'Arrows'],
    ] as const) {
      await window.setting('workbench.colorTheme', theme);
      await editor.getByRole('radio', { name: view }).click();
      pictures.push(await photograph(window, 'png'));
    }
    return sideBySide(pictures);
  },
};

export async function takeShots(names: string[]): Promise<void> {
  mkdirSync(folder, { recursive: true });
  for (const [file, take] of Object.entries(shots)) {
    if (names.length > 0 && !names.includes(path.parse(file).name)) continue;
    const window = await VisualWindow.start({ gpu: file.endsWith('.jpg'), width: 1360, height: 900 });
    try {
      window.page.setDefaultTimeout(180_000);
      cpSync(path.join(root, 'examples'), window.pathOf(''), { recursive: true });
      writeFileSync(path.join(folder, file), await take(window));
      console.log(`Wrote ${file}`);
    } finally {
      await window.stop();
    }
  }
}
