import { cuesField } from './cues';
import { choice, group, list, material, number, reference, text, vector } from './field';
import type { Range, ValueOf, Vec2 } from './field';
import { defaultPreset, type Preset } from './preset';
import { camera } from './scene/camera';
import { clock } from './scene/clock';
import { cloudInstances, scatteredField } from './scene/cloud-field';
import { terrain } from './scene/terrain';
import { weatherChange, weatherChanges } from './scene/weather-changes';
import { worldRange } from './scene/world';
import type { Weather } from './weather';

const velocityRange: Range = [-1000, 1000];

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

const clouds = group('The clouds around the storms. The weather says how many there are, and of what type.', {
  mode: choice({
    default: 'volumetric',
    choices: {
      none: 'No deck, and no rain or snow from the weather.',
      flat: 'A thin layer in the sky, which costs little to draw.',
      volumetric: 'Clouds with depth, which the camera can fly through.',
    },
    description: "How the weather's deck of cloud is drawn. `field` and `instances` are drawn in every mode.",
  }),
  material: material('A shader of your own, which is drawn in place of the built-in deck.'),
  field: scatteredField,
  instances: cloudInstances,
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
  'Storms placed in a world, with cameras, weather and a time of day. X is east, Y north and Z up.',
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
    weather: weatherChanges,
    clouds,
    terrain,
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

/** The built-in scene in which a weather is shown on its own. */
export function sceneUnder(weather: Weather): Scene {
  return { ...sceneFields.default, weather: [{ ...weatherChange.default, preset: weather }] };
}
