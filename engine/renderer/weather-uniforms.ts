// Values for the shader's `Weather`.
import type { Vec2 } from '../../schemas/field';
import { clamp, ease } from '../../schemas/math';
import type { Weather } from '../../schemas/weather';
import type { WeatherState } from '../runtime/weather';
import { fallingShare } from '../runtime/weather-history';
import type { Frame } from './frame';
import type { Struct } from './gpu/struct-buffer';
import type { Surroundings } from './surroundings';

/** Metres. `DECK_PERIOD` in the deck shader matches it. */
const deckPeriod = 128_000;
/** Seconds in which the deck's map passes through the whole of its noise. A small cumulus lives a twentieth of it. */
const deckCycle = 9000;
/** Metres by which the deck's base can hang below its altitude: `sag_of` in the deck shader, and its billows. */
const deepestSag = (thickness: number, closed: number): number => closed * Math.min(0.22 * thickness, 400) + 50;
/** In the order of the constants in the deck shader. */
const deckModes = ['none', 'flat', 'volumetric'];
/** Extinction per metre of the heaviest rain and snow: visibilities of about 10 km and 3 km. */
const veils = { rain: 2.8e-4, snow: 1e-3 };

interface DeckLayer extends Struct {
  base: number;
  thickness: number;
  closed: number;
}

function layerOf({ clouds }: Weather, hasDeck: boolean): DeckLayer {
  const coverage = hasDeck ? clamp(clouds.coverage, 1e-5, 0.9997) : 1e-5;
  return {
    // The map's values are close to normal, and a scaled logit is close to the inverse of that distribution.
    // Scale and shift are fitted to the cover that is seen from above.
    threshold: Math.log((1 - coverage) / coverage) / 1.46 - 0.77,
    heap: clouds.type,
    base: clouds.altitude,
    thickness: clouds.thickness,
    closed: ease((coverage - 0.6) / 0.35),
  };
}

function sidesOf({ conditions: { weather, front }, hasDeck }: Surroundings): [ahead: DeckLayer, behind: DeckLayer] {
  return [layerOf(front?.ahead ?? weather, hasDeck), layerOf(front?.behind ?? weather, hasDeck)];
}

/** The altitudes between which all of the deck lies. */
export function slabOf(surroundings: Surroundings): Vec2 {
  const sides = sidesOf(surroundings);
  const sag = Math.max(
    ...sides.map(({ thickness }) => deepestSag(thickness, Math.max(sides[0].closed, sides[1].closed))),
  );
  return [
    Math.min(...sides.map(({ base }) => base)) - sag,
    Math.max(...sides.map(({ base, thickness }) => base + thickness)),
  ];
}

/** The camera's place in the deck, which drifts with the wind. */
export function placeInDeck({ request, surroundings }: Frame): Vec2 {
  const [east, north] = request.camera.position;
  return [east - surroundings.conditions.drift[0], north - surroundings.conditions.drift[1]];
}

function veilOf({ rain, snow }: Pick<WeatherState, 'rain' | 'snow'>): number {
  return veils.rain * rain + veils.snow * snow;
}

function veilIn({ clouds, rain, snow }: Weather): number {
  return fallingShare(clouds.coverage) * veilOf({ rain: rain.intensity, snow: snow.intensity });
}

function sealOf({ rain, snow }: WeatherState): number {
  return ease(Math.max(rain, snow) / 0.05);
}

/** Optical depth straight up from an altitude of the fog that covers the sky. */
export function zenithFog(conditions: WeatherState, altitude: number): number {
  const { fog, clouds } = conditions.weather;
  const ofFog = fog.density * fog.heightFalloff * Math.exp(-altitude / fog.heightFalloff);
  return sealOf(conditions) * ofFog + veilOf(conditions) * Math.max(clouds.altitude - altitude, 0);
}

export function weatherUniforms(frame: Frame, cascades: Struct[]): Struct {
  const { conditions } = frame.surroundings;
  const { atmosphere, fog, clouds, skyLight, shadow } = conditions.weather;
  return {
    deck: deckUniforms(frame, cascades),
    air: {
      rayleigh: atmosphere.rayleigh,
      mie_scattering: atmosphere.mieScattering,
      mie_absorption: atmosphere.mieAbsorption,
      mie_anisotropy: atmosphere.mieAnisotropy,
      multiple_scattering: atmosphere.multipleScattering,
      aerial_perspective: atmosphere.aerialPerspective,
    },
    fog: {
      emission: fog.emission,
      density: fog.density,
      falloff: fog.heightFalloff,
      cutoff: fog.cutoffDistance,
      sealed: sealOf(conditions),
      veil: veilOf(conditions),
      veil_top: clouds.altitude,
    },
    sky_gain: skyLight.intensity,
    sun_through: shadow.sunThrough,
    wetness: conditions.wetness,
    snow_cover: conditions.snowCover,
  };
}

function deckUniforms(frame: Frame, cascades: Struct[]): Struct {
  const { request, surroundings, storms } = frame;
  const { weather, front } = surroundings.conditions;
  const [east, north] = request.camera.position;
  const [ahead, behind] = sidesOf(surroundings);
  const clearings = storms.map(({ state: { position, preset, lifecycle } }) => {
    const radius = weather.clouds.stormClearing * preset.shape.radius;
    return [
      position[0] - east,
      position[1] - north,
      1 / (radius * radius + 1),
      lifecycle.weight * Math.min(radius / 1000, 1),
    ];
  });
  return {
    cascades,
    clearings: [0, 4].map((first) =>
      Array.from({ length: 16 }, (_, at) => clearings[first + (at % 4)]?.[at >> 2] ?? 0),
    ),
    ahead,
    behind,
    front: front
      ? [...front.normal, front.offset - east * front.normal[0] - north * front.normal[1], 1 / front.width]
      : [0, 0, 0, 0],
    origin: placeInDeck(frame).map((metres) => metres % deckPeriod),
    travel: surroundings.drifted,
    slab: slabOf(surroundings),
    age: (request.time / deckCycle) % 1,
    extinction: weather.clouds.density,
    far_veil: front && surroundings.hasDeck ? Math.max(veilIn(front.behind) - veilOf(surroundings.conditions), 0) : 0,
    mode: surroundings.hasDeck ? deckModes.indexOf(request.scene.clouds.mode) : 0,
  };
}
