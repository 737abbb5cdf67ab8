import { color, group, number, unitRange, vector } from './field';
import type { Color, GroupField, NumberField, Range, ValueOf, Vec2 } from './field';

/** A transmittance or a density, which blends in log space. Values under `faintest` look much like 0. */
export interface LogarithmicField extends NumberField {
  faintest: number;
}

export interface Light {
  intensity: number;
  color: Color;
  temperature: number;
  angularSize: number;
}

export interface Precipitation {
  intensity: number;
  size: number;
  speed: number;
  accumulationSeconds: number;
}

/** Kelvin. A light this hot is not tinted. */
export const neutralTemperature = 5800;
/** The coverage at which rain and snow start, and that at which they are at their full strength. */
export const fallingCoverage: Range = [0.8, 0.9];

const windRange: Range = [-2000, 2000];

function logarithmic(faintest: number, field: NumberField): LogarithmicField {
  return { ...field, faintest };
}

function multiplier(most: number, description: string): NumberField {
  return number({ default: 1, range: [0, most], description });
}

function light(name: string): GroupField<Light> {
  return group(`The light and the disc of the ${name}.`, {
    intensity: multiplier(20, `Brightness, as a multiple of the real ${name}'s.`),
    color: color({ default: [1, 1, 1], description: 'A tint, on top of what the air does to the light.' }),
    temperature: number({
      default: neutralTemperature,
      range: [1700, 25_000],
      unit: 'K',
      description: `Colour temperature. ${neutralTemperature} is neutral, less is warmer and more is bluer.`,
    }),
    angularSize: number({ default: 0.53, range: [0.05, 20], unit: 'degrees', description: 'Diameter of the disc.' }),
  });
}

function precipitation(
  name: string,
  particle: string,
  settles: string,
  { size, speed, accumulationSeconds }: Omit<Precipitation, 'intensity'>,
): GroupField<Precipitation> {
  return group(`${name} from the cloud deck. It starts at a \`clouds.coverage\` of ${fallingCoverage[0]}.`, {
    intensity: number({ default: 0, range: unitRange, description: 'How much falls: 1 is the heaviest.' }),
    size: number({ default: size, range: [0.1, 50], unit: 'mm', description: `Diameter of a ${particle}.` }),
    speed: number({ default: speed, range: [0.1, 50], unit: 'm/s', description: `How fast a ${particle} falls.` }),
    accumulationSeconds: number({
      default: accumulationSeconds,
      range: [0.1, 86_400],
      unit: 's',
      description: `How long the ground takes to ${settles}.`,
    }),
  });
}

const atmosphere = group("The air, in multiples of the Earth's on a clear day.", {
  rayleigh: logarithmic(0.05, multiplier(10, 'Scattering by the air itself: the blue of the sky and the red of dusk.')),
  mieScattering: logarithmic(0.05, multiplier(100, 'Scattering by haze, which pales the sky and rings the sun.')),
  mieAbsorption: logarithmic(0.05, multiplier(100, 'Absorption by haze, as by smoke or dust.')),
  mieAnisotropy: number({
    default: 0.76,
    range: [0, 0.95],
    description: 'How much of the light that haze scatters goes forward. More makes a tighter glow around the sun.',
  }),
  multipleScattering: multiplier(4, 'Light that is scattered more than once, which fills the shadowed sky.'),
  aerialPerspective: logarithmic(0.05, multiplier(10, 'How quickly far things fade into the sky.')),
});

const fog = group('Fog that lies on the ground and thins with height.', {
  density: logarithmic(
    1e-6,
    number({
      default: 4e-6,
      range: [0, 0.1],
      unit: 'per m',
      description: 'Extinction at Z = 0. One can see about 3 / density metres.',
    }),
  ),
  heightFalloff: number({
    default: 400,
    range: [1, 20_000],
    unit: 'm',
    description: 'The height over which it thins by a factor of e.',
  }),
  emission: color({ default: [0, 0, 0], description: 'A glow of its own, relative to the automatic exposure.' }),
  cutoffDistance: number({
    default: 30_000,
    range: [100, 1_000_000],
    unit: 'm',
    description: 'Where fog ends in dry weather, so that it leaves the sky alone.',
  }),
});

const clouds = group('The deck of clouds around the storms.', {
  coverage: number({ default: 0.23, range: unitRange, description: 'The share of the sky that it covers.' }),
  type: number({
    default: 1,
    range: unitRange,
    description: '0 is flat stratus, 0.5 lumpy stratocumulus and 1 cumulus.',
  }),
  altitude: number({ default: 1600, range: [50, 12_000], unit: 'm', description: 'Altitude of its base.' }),
  thickness: number({ default: 1500, range: [50, 8000], unit: 'm', description: 'From its base to its highest tops.' }),
  density: logarithmic(
    0.001,
    number({ default: 0.04, range: [0, 0.5], unit: 'per m', description: 'Extinction inside a cloud.' }),
  ),
  wind: vector<Vec2>({
    default: [8, 3],
    ranges: [windRange, windRange],
    unit: 'm/s',
    description: 'How fast the clouds drift: east, north.',
  }),
  stormClearing: number({
    default: 6,
    range: [0, 30],
    unit: 'body radii',
    description: 'How far around a storm scattered clouds are suppressed.',
  }),
});

export const weatherFields = group(
  'The light, air, clouds, rain and snow of one kind of weather.',
  {
    sun: light('sun'),
    moon: light('moon'),
    skyLight: group('The light of the sky on clouds and ground.', {
      intensity: multiplier(10, 'Brightness, as a multiple of what the sky really gives.'),
    }),
    atmosphere,
    fog,
    clouds,
    rain: precipitation('Rain', 'drop', 'get wet', { size: 2, speed: 9, accumulationSeconds: 45 }),
    snow: precipitation('Snow', 'flake', 'turn white', { size: 8, speed: 1.2, accumulationSeconds: 120 }),
    shadow: group('The shade under clouds.', {
      sunThrough: logarithmic(
        0.01,
        number({
          default: 0.44,
          range: unitRange,
          description: 'The share of sunlight that still reaches the ground, diffused, under the thickest cloud.',
        }),
      ),
    }),
  },
  { extends: 'builtin:fair', clouds: { coverage: 0.4 } },
);

export type Weather = ValueOf<typeof weatherFields>;
