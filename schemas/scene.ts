import { cuesField } from './cues';
import { choice, group, list, number, reference, text, vector } from './field';
import type { Range, ValueOf, Vec2, Vec3 } from './field';
import { defaultPreset, type Preset } from './preset';

const worldRange: Range = [-2_000_000, 2_000_000];
const velocityRange: Range = [-1000, 1000];
const highestCamera = 200_000;

const layer = group('The band of sky that storms fill. Heights in a preset are shares of it.', {
  bottom: number({ default: 1300, range: [0, 10_000], unit: 'm', description: 'Altitude of the cloud base.' }),
  height: number({ default: 12_000, range: [100, 30_000], unit: 'm', description: 'Thickness of the layer.' }),
});

const storm = group(
  'A storm and its place.',
  {
    id: text({ default: 'storm-1', description: 'A name that no other storm in the scene has.' }),
    preset: reference({
      kind: 'preset',
      default: defaultPreset,
      description: 'The preset that the storm is made from.',
    }),
    position: vector<Vec2>({
      default: [0, 0],
      ranges: [worldRange, worldRange],
      unit: 'm',
      description: 'Where the axis of the storm stands at time 0: east, north.',
    }),
    velocity: vector<Vec2>({
      default: [0, 0],
      ranges: [velocityRange, velocityRange],
      unit: 'm/s',
      description: 'How fast the storm travels: east, north.',
    }),
    state: choice({
      default: 'mature',
      choices: { mature: 'Fully grown.', hidden: 'Not drawn.' },
      description: 'The state that the storm starts in.',
    }),
  },
  { id: 'main', preset: 'builtin:default', position: [0, 0] },
);

const camera = group(
  'A named point of view.',
  {
    name: text({ default: 'camera-1', description: 'A name that no other camera in the scene has.' }),
    position: vector<Vec3>({
      default: [0, -30_000, 2],
      ranges: [worldRange, worldRange, [1, highestCamera]],
      unit: 'm',
      description: 'Where the camera stands: east, north, altitude.',
    }),
    target: vector<Vec3>({
      default: [0, 0, 6000],
      ranges: [worldRange, worldRange, [-highestCamera, highestCamera]],
      unit: 'm',
      description: 'The point that the camera looks at: east, north, altitude. It must differ from `position`.',
    }),
    fovDegrees: number({ default: 45, range: [1, 150], unit: 'degrees', description: 'Vertical field of view.' }),
  },
  { name: 'ground', position: [0, -30_000, 2], target: [0, 0, 6000], fovDegrees: 45 },
);

const clock = group('The time of day.', {
  hour: number({
    default: 16.6,
    range: [0, 24],
    unit: 'hours',
    description: 'Places the sun, which rises at 6 and sets at 18. Half past four in the afternoon is 16.5.',
  }),
});

const exposure = group('How bright the picture is.', {
  mode: choice({
    default: 'auto',
    choices: { auto: 'Follows the height of the sun.', fixed: 'Uses `ev100`.' },
    description: 'How the exposure is chosen.',
  }),
  ev100: number({
    default: 14,
    range: [-10, 24],
    unit: 'EV at ISO 100',
    description: 'The exposure in `fixed` mode. Adding 1 halves the brightness.',
  }),
  bias: number({
    default: 0,
    range: [-10, 10],
    unit: 'stops',
    description: 'A correction on top of either mode. Adding 1 doubles the brightness.',
  }),
});

export const sceneFields = group(
  'Storms placed in a world, with cameras and a time of day. X is east, Y north and Z up.',
  {
    layer,
    storms: list({
      item: storm,
      length: [0, 8],
      defaultLength: 1,
      defaultsAt: (index) => ({ id: `storm-${index + 1}` }),
      description: 'The storms. Without this key there is one default storm, and `[]` leaves the sky empty.',
    }),
    cameras: list({
      item: camera,
      length: [0, 256],
      defaultLength: 0,
      defaultsAt: (index) => ({ name: `camera-${index + 1}` }),
      description: 'The cameras. The view starts from the first one, or frames the storms if there is none.',
    }),
    cues: cuesField,
    clock,
    exposure,
  },
  { storms: [storm.example], cameras: [camera.example], clock: { hour: 17 } },
);

/** A scene as it acts, with the preset of each storm loaded. */
export type Scene = ValueOf<typeof sceneFields>;
export type StormPlacement = ValueOf<typeof storm>;
export type SceneCamera = ValueOf<typeof camera>;

/** The built-in scene in which a preset is shown on its own. */
export function sceneOf(preset: Preset): Scene {
  return { ...sceneFields.default, storms: [{ ...storm.default, preset }] };
}
