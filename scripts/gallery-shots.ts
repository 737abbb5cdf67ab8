// Draws the pictures of docs/gallery.md, or those named, into a folder.
import { encode } from 'jpeg-js';
import { withGpu } from '../cli/gpu';
import { pictureRequest } from '../cli/picture-options';
import { DiskFolder } from '../cli/write-whole';
import type { Camera } from '../engine/runtime/camera';

interface Shot {
  asset: string;
  hour?: number;
  /** The name of one of the scene's cameras, or a camera of the shot's own. */
  camera?: string | Camera;
  size?: string;
  /** As `--set` takes them. */
  set?: string[];
  /** Several make a filmstrip, four to a row, each of `size`. */
  times?: number[];
}

const viewpoints = 'viewpoints.storm-scene.json';
const lifeCycle = { asset: 'life-cycle.storm-scene.json', size: '400x225' };
const front = 'scenes/front.storm-scene.json';
const field = 'scenes/cloud-field.storm-scene.json';
const lightning = 'night/night-lightning.storm-scene.json';
/** A strike in that scene, as `stormwright simulate` lists it. */
const strike = 8.354;
const lookFrom = (position: Camera['position'], target: Camera['target'], fovDegrees: number): Camera => ({
  position,
  target,
  fovDegrees,
});

const shots: Record<string, Shot> = {
  hero: { asset: viewpoints, hour: 17.1, camera: lookFrom([1100, -19_300, 25], [1500, 0, 6700], 50), size: '1600x800' },
  classic: { asset: 'classic.storm.json' },
  'low-precipitation': {
    asset: 'low-precipitation.storm.json',
    hour: 17.5,
    camera: lookFrom([3000, -22_000, 30], [5500, 0, 7000], 46),
  },
  'high-precipitation': {
    asset: 'high-precipitation.storm.json',
    hour: 15.5,
    camera: lookFrom([11_000, -15_000, 25], [0, 0, 3800], 46),
  },
  mothership: { asset: 'mothership.storm.json', hour: 17.3, camera: lookFrom([7000, -17_500, 25], [0, 0, 4400], 48) },
  tornadic: { asset: 'tornadic.storm.json', hour: 16.6, camera: lookFrom([2200, -4000, 15], [-700, -1100, 750], 38) },
  'hollow-eye': {
    asset: 'hollow-eye.storm.json',
    hour: 16.8,
    camera: lookFrom([3000, -27_000, 36_000], [0, 0, 7000], 46),
  },
  'lit-from-within': {
    asset: 'lit-from-within.storm.json',
    hour: 18.7,
    camera: lookFrom([-2000, -21_000, 30], [500, 0, 7000], 50),
  },
  cumulonimbus: { asset: 'cumulonimbus.storm.json' },
  ...Object.fromEntries(
    ['ground-10km', 'ground-50km', 'under-base', 'air', 'above', 'beside-tower', 'inside-plume'].map((camera) => [
      camera,
      { asset: viewpoints, camera },
    ]),
  ),
  // From so far, even scattered cloud would hide it.
  'ground-100km': { asset: viewpoints, camera: 'ground-100km', set: ['clouds.mode="none"'] },
  noon: { asset: 'classic.storm.json', hour: 12 },
  sunset: { asset: 'classic.storm.json', hour: 18.1 },
  mammatus: { asset: viewpoints, hour: 17.85, camera: 'under-anvil' },
  backlit: { asset: viewpoints, hour: 16.6, camera: lookFrom([21_000, -2000, 30], [-10_000, -14_000, 9000], 50) },
  night: { asset: 'classic.storm.json', hour: 22 },
  flash: { asset: lightning, times: [strike + 0.01] },
  bolt: { asset: lightning, camera: 'close', times: [strike + 0.45] },
  strike: {
    asset: lightning,
    size: '400x225',
    times: [-0.25, -0.19, -0.04, 0.01, 0.12, 0.27, 0.37, 0.7].map((time) => strike + time),
  },
  forming: { ...lifeCycle, times: [2.2, 3.6, 5, 7, 9, 10.1, 11.2, 14] },
  dissolving: { ...lifeCycle, times: [25, 26.5, 27.7, 29, 30, 31, 32, 32.8] },
  building: { asset: 'building/building.storm.json', size: '400x225', times: [0, 6, 12, 18, 24, 29, 32, 36] },
  chase: { asset: 'scenes/chase-at-sunset.storm-scene.json', times: [30] },
  meeting: { asset: 'scenes/two-storms-meeting.storm-scene.json', camera: 'air', times: [30] },
  'snowy-night': { asset: 'scenes/snowy-night.storm-scene.json' },
  hills: { asset: 'scenes/hills.storm-scene.json' },
  front: { asset: front, times: [14] },
  rain: { asset: front, times: [40] },
  cumulus: {
    asset: front,
    hour: 15,
    camera: lookFrom([9000, 0, 20], [12_000, 6000, 2500], 55),
    set: ['weather=[{}]', 'weather.0.preset.clouds.coverage=0.25'],
  },
  'cumulus-sunset': {
    asset: front,
    hour: 17.9,
    camera: lookFrom([0, -30_000, 20], [-30_000, -30_000, 6500], 45),
    set: ['weather=[{}]', 'weather.0.preset.clouds.coverage=0.16'],
  },
  'above-deck': { asset: viewpoints, camera: 'air', hour: 17.3, set: ['weather.0.preset="builtin:overcast"'] },
  overcast: { asset: viewpoints, camera: 'ground-10km', hour: 16, set: ['weather.0.preset="builtin:overcast"'] },
  day: {
    asset: 'scenes/hyperlapse.storm-scene.json',
    size: '400x225',
    times: [0, 6, 9, 10.2, 10.8, 12, 17, 25.5, 27.3, 28.5, 29.5, 32],
  },
  flight: { asset: field, times: [13] },
  field: { asset: field, camera: 'ground' },
  'tutorial-preset': { asset: 'tutorial/first.storm.json' },
  'tutorial-scene': { asset: 'tutorial/evening.storm-scene.json' },
  'two-storms': { asset: 'two-storms.storm-scene.json' },
};

async function main([folder = 'docs/images/gallery', ...names]: string[]): Promise<void> {
  const files = new DiskFolder(folder);
  await withGpu(async ({ renderer, checked }) => {
    for (const [name, { asset, hour, camera, size = '960x540', times = [0], set }] of Object.entries(shots)) {
      if (names.length > 0 && !names.includes(name)) continue;
      const options = {
        size,
        set,
        quality: 'high',
        view: 'final',
        camera: typeof camera === 'string' ? camera : undefined,
      };
      const request = await pictureRequest([`examples/${asset}`], options);
      const { clock } = request.scene;
      const scene = { ...request.scene, clock: { ...clock, hour: hour ?? clock.hour } };
      const own = typeof camera === 'object' ? { scene, camera } : { scene };
      const across = Math.min(times.length, 4);
      const [width, height] = [request.width * across, request.height * Math.ceil(times.length / across)];
      const data = new Uint8Array(4 * width * height);
      for (const [index, time] of times.entries()) {
        const frame = await checked(() => renderer.renderStill({ ...request.at(time), ...own }));
        const corner = Math.floor(index / across) * request.height * width + (index % across) * request.width;
        for (let row = 0; row < request.height; row++) {
          data.set(frame.subarray(4 * row * request.width, 4 * (row + 1) * request.width), 4 * (corner + row * width));
        }
      }
      await files.write(`${name}.jpg`, [encode({ data, width, height }, 82).data]);
      console.log(`${folder}/${name}.jpg`);
    }
  });
}

// Dawn keeps the event loop alive, so the process must end itself.
main(process.argv.slice(2)).then(
  () => process.exit(0),
  (error: Error) => {
    console.error(error.message);
    process.exit(1);
  },
);
