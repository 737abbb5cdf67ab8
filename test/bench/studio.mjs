// Writes a seeded workspace like that of a large team: mixed kinds in folders, chains of `extends`, and some faults.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'jsonc-parser';
import { root } from '../../scripts/setup/commands.mjs';
import { strokeFile } from './stroke-files.mjs';

const assetsPerFolder = 100;
const faultShare = 0.05;
const faults = [
  (preset) => ({ ...preset, shape: { raduis: 5000 } }),
  (preset) => ({ ...preset, anvil: { coverage: 1.4 } }),
  (preset) => ({ ...preset, motion: { rings: [{ end: 0.5 }, { end: 0.2 }, {}] } }),
  (preset) => ({
    ...preset,
    curves: {
      layerBottom: [
        [0, 0],
        [0.5, 0.9],
        [1, 0],
      ],
      layerTop: 0.8,
    },
  }),
  (preset) => ({ ...preset, flow: 'gone.storm-flow.json' }),
  (preset) => JSON.stringify(preset, undefined, 2).replace(',', ''),
];

/**
 * Of each 100 assets, in a folder of their own, 5 are profiles and 5 flow maps with up to 40 strokes, 10 are scenes of
 * three storms, and 80 are presets made from the examples. Seven presets in ten extend another: an earlier one of
 * their folder, or one of the ten house presets that all folders share. Returns the presets that have no fault.
 */
export function writeStudio(folder, count) {
  let draws = 0;
  const random = () => createHash('sha1').update(`${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const examples = readdirSync(path.join(root, 'examples'))
    .filter((name) => name.endsWith('.storm.json'))
    .map((name) => parse(readFileSync(path.join(root, 'examples', name), 'utf8')))
    .map((example) => ({ ...example, extends: undefined, profile: undefined, flow: undefined }));
  const written = { house: [], presets: [], bytes: 0 };
  function write(file, content) {
    const text = typeof content === 'string' ? content : JSON.stringify(content, undefined, 2);
    writeFileSync(file, text);
    written.bytes += text.length;
    return file;
  }

  for (let first = 0; first < count; first += assetsPerFolder) {
    const here = path.join(folder, `sequence-${Math.floor(first / 1000)}`, `shot-${first / assetsPerFolder}`);
    mkdirSync(here, { recursive: true });
    const from = (file) => path.relative(here, file).replaceAll(path.sep, '/');
    const several = (amount, suffix, content) =>
      Array.from({ length: amount }, (_, index) => write(path.join(here, `a${index}${suffix}`), content()));
    const painted = (kind) => strokeFile(kind, Math.floor(random() * 41), { seed: random() * 2 ** 32, lists: 2 });
    const profiles = several(5, '.storm-profile.json', () => painted('profile'));
    const flows = several(5, '.storm-flow.json', () => painted('flow'));
    const presets = [];
    for (let index = 0; index < 80; index++) {
      const isHouse = written.house.length < 10;
      const preset = { ...pick(examples), seed: first + index };
      if (!isHouse && random() < 0.7)
        preset.extends = from(pick(index > 0 && random() < 0.7 ? presets : written.house));
      if (random() < 0.25) preset.profile = from(pick(profiles));
      if (random() < 0.25) preset.flow = from(pick(flows));
      const content = !isHouse && random() < faultShare ? pick(faults)(preset) : preset;
      presets.push(write(path.join(here, `storm-${index}.storm.json`), content));
      if (content === preset) (isHouse ? written.house : written.presets).push(presets.at(-1));
    }
    several(10, '.storm-scene.json', () => ({
      storms: [0, 1, 2].map((place) => ({ id: `s${place}`, preset: from(pick(presets)), position: [place * 4e4, 0] })),
      cameras: [{ name: 'road', position: [0, -28000, 2], target: [8000, 0, 6000] }],
      clock: { hour: 17.5 },
    }));
  }
  return written;
}
