/** What each feature adds to a frame, in a small and a large measure. */
import type { FrameRequest } from '../../../engine/renderer/renderer';
import type { Changes } from '../generated';
import { alone, mebibytes, ms } from '../rows.mjs';
import { strokeFile } from '../stroke-files.mjs';
import { requestOf, sizeOf, timed, warmScript, type Group } from './run';
import material from '../../../examples/materials/mackerel-sky.wgsl';

const storms = (count: number): Changes => ({
  scene: {
    storms: Array.from({ length: count }, (_, index) => ({
      preset: 'a.storm.json',
      position: [Math.cos, Math.sin].map((along) => 18_000 * Math.sqrt(index) * along(2.4 * index)),
    })),
  },
});
const field = (count: number): Changes => ({ scene: { clouds: { mode: 'none', field: { count } } } });
const falling = (name: string): Changes => ({ weather: { extends: `builtin:${name}`, clouds: {} } });
const painted = (kind: string, count: number): Changes => ({
  preset: { [kind]: `a.storm-${kind}.json` },
  files: { [`a.storm-${kind}.json`]: strokeFile(kind, count, { lists: 3 }) },
});
const noise = (resolution: number): Changes => ({
  preset: { noise: { shape: 'a.storm-noise.json' } },
  files: { 'a.storm-noise.json': JSON.stringify({ resolution, channels: [{ type: 'perlinWorley' }] }) },
});

const cases: [string, Changes, Partial<FrameRequest>?][] = [
  ['storm and deck', {}],
  ['  at medium', {}, { quality: 'medium' }],
  ['  at low', {}, { quality: 'low' }],
  ['sky and land alone', { scene: { storms: [], clouds: { mode: 'none' } } }],
  ['storm alone', { scene: { clouds: { mode: 'none' } } }],
  ['rain under a closed deck', falling('storm')],
  ['snow', falling('snow')],
  ['hills', { scene: { terrain: { hills: 450, hillShare: 0.6 } } }],
  [
    'lightning without pause, at night',
    { preset: { lightning: { repeatDelay: [0, 0] } }, scene: { clock: { hour: 0 } } },
  ],
  ['flow map of 100 strokes', painted('flow', 100)],
  ['flow map of 10,000', painted('flow', 10_000)],
  ['playing profile', painted('profile', 100)],
  ['cloud material', { scene: { clouds: { material: 'a.wgsl' } }, files: { 'a.wgsl': material } }],
  ['field of 1,000 clouds', field(1000)],
  ['field of 100,000', field(100_000)],
  ['own noise, 32³', noise(32)],
  ['own noise, 256³', noise(256)],
  ['2 storms', storms(2)],
  ['8 storms', storms(8)],
];

export const features: Group = async function* (run) {
  const [seed = 1] = run.seeds;
  yield `Each feature with storm ${seed} from afar at ${sizeOf(run, 1080).text}: frame, and GPU memory held by then`;
  await warmScript(run);
  for (const [label, changes, shot] of cases) {
    const { frameMs } = await timed(run, { ...(await requestOf(run, seed, 'far', changes)), ...shot }, 120);
    yield alone(label, `${ms(frameMs)}, ${mebibytes(run.renderer.gpuBytes)}`);
  }
};
