import { timeRange } from '../cues';
import { group, list, number, optional, text, vector, type Vec3 } from '../field';
import { worldRange } from './world';

const highestCamera = 200_000;

const position = vector<Vec3>({
  default: [0, -30_000, 2],
  ranges: [worldRange, worldRange, [1, highestCamera]],
  unit: 'm',
  description: 'Where the camera stands: east, north, altitude. Under the terrain, it is lifted to the surface.',
});
const target = vector<Vec3>({
  default: [0, 0, 6000],
  ranges: [worldRange, worldRange, [-highestCamera, highestCamera]],
  unit: 'm',
  description: 'The point that the camera looks at: east, north, altitude. It must differ from `position`.',
});
const fovDegrees = number({ default: 45, range: [1, 150], unit: 'degrees', description: 'Vertical field of view.' });

const key = group(
  'What the camera passes through at one time. What a key leaves out goes on as if the key were not there.',
  {
    time: number({ default: 0, range: timeRange, unit: 's', description: 'When the camera gets there.' }),
    position: optional(position),
    target: optional(target),
    fovDegrees: optional(fovDegrees),
  },
  { time: 10, position: [5000, -25_000, 2] },
);

export const camera = group(
  'A named point of view.',
  {
    name: text({ default: 'camera-1', description: 'A name that no other camera in the scene has.' }),
    position,
    target,
    fovDegrees,
    keys: list({
      item: key,
      length: [0, 1024],
      defaultLength: 0,
      defaultsAt: () => ({}),
      description: 'A smooth path. It starts from the values above at time 0, and ends at rest on the last key.',
    }),
  },
  { name: 'ground', position: [0, -30_000, 2], target: [0, 0, 6000], fovDegrees: 45 },
);
