// Draws the pictures of docs/gallery.md, or those named, into a folder.
import { encode } from 'jpeg-js';
import { withGpu } from '../cli/gpu';
import { pictureRequest } from '../cli/picture-options';
import { writeWhole } from '../cli/write-whole';
import type { Camera } from '../engine/runtime/camera';

interface Shot {
  asset: string;
  hour?: number;
  /** The name of one of the scene's cameras, or a camera of the shot's own. */
  camera?: string | Camera;
  size?: string;
}

const viewpoints = 'viewpoints.storm-scene.json';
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
    hour: 18.35,
    camera: lookFrom([-2000, -21_000, 30], [500, 0, 7000], 50),
  },
  cumulonimbus: { asset: 'cumulonimbus.storm.json' },
  ...Object.fromEntries(
    ['ground-10km', 'ground-50km', 'ground-100km', 'under-base', 'air', 'above', 'beside-tower', 'inside-plume'].map(
      (camera) => [camera, { asset: viewpoints, camera }],
    ),
  ),
  noon: { asset: 'classic.storm.json', hour: 12 },
  sunset: { asset: 'classic.storm.json', hour: 18.1 },
  mammatus: { asset: viewpoints, hour: 17.85, camera: 'under-anvil' },
  backlit: { asset: viewpoints, hour: 16.6, camera: lookFrom([21_000, -2000, 30], [-10_000, -14_000, 9000], 50) },
  night: { asset: 'classic.storm.json', hour: 22 },
  'two-storms': { asset: 'two-storms.storm-scene.json' },
};

async function main([folder = 'docs/images/gallery', ...names]: string[]): Promise<void> {
  await withGpu(async ({ renderer, checked }) => {
    for (const [name, { asset, hour, camera, size = '960x540' }] of Object.entries(shots)) {
      if (names.length > 0 && !names.includes(name)) continue;
      const options = { size, quality: 'high', view: 'final', camera: typeof camera === 'string' ? camera : undefined };
      const request = await pictureRequest([`examples/${asset}`], options);
      if (typeof camera === 'object') request.camera = camera;
      if (hour !== undefined) request.scene = { ...request.scene, clock: { hour } };
      const data = await checked(() => renderer.renderStill(request));
      writeWhole(`${folder}/${name}.jpg`, encode({ data, width: request.width, height: request.height }, 82).data);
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
