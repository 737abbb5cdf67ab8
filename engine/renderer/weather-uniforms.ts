// Values for the shader's `Weather`.
import type { Vec2 } from '../../schemas/field';
import { clamp, ease } from '../../schemas/math';
import type { Weather } from '../../schemas/weather';
import { clearingOf } from '../runtime/clearing';
import { closedShare, deckBand, deckThreshold, sidesOf } from '../runtime/deck-band';
import type { WeatherState } from '../runtime/weather';
import { fallingShare } from '../runtime/weather-history';
import type { Frame } from './frame';
import type { Struct } from './gpu/struct-buffer';

/** Metres. `CLOUD_PERIOD` in the shaders matches it. */
const deckPeriod = 128_000;
/** In the order of the constants in the deck shader. */
const deckModes = ['none', 'flat', 'volumetric'];
/** Extinction per metre of the heaviest rain and snow: visibilities of about 10 km and 3 km. */
const veils = { rain: 2.8e-4, snow: 1e-3 };

function layerOf({ clouds }: Weather, hasDeck: boolean): Struct {
  return {
    coverage: hasDeck ? clouds.coverage : 0,
    threshold: deckThreshold(hasDeck ? clouds.coverage : 0),
    heap: clouds.type,
    base: clouds.altitude,
    thickness: clouds.thickness,
    closed: hasDeck ? closedShare(clouds.coverage) : 0,
  };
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
  const { weather, front, drift, rain, snow } = surroundings.conditions;
  const [east, north] = request.camera.position;
  const [ahead, behind] = sidesOf(surroundings.conditions);
  const slab = deckBand(request.scene, surroundings.conditions);
  // The field's clouds are part of the cloudscape, though there be no deck to march.
  const withoutDeck = surroundings.hasCloudscape ? 'volumetric' : 'none';
  const clearings = storms.map(({ state }) => {
    const [x, y, perSquare, strength] = clearingOf(state, weather.clouds.stormClearing);
    return [x - east, y - north, perSquare, strength];
  });
  return {
    cascades,
    clearings: [0, 4].map((first) =>
      Array.from({ length: 16 }, (_, at) => clearings[first + (at % 4)]?.[at >> 2] ?? 0),
    ),
    ahead: layerOf(ahead, surroundings.hasDeck),
    behind: layerOf(behind, surroundings.hasDeck),
    front: front
      ? [...front.normal, front.offset - east * front.normal[0] - north * front.normal[1], 1 / front.width]
      : [0, 0, 0, 0],
    origin: placeInDeck(frame).map((metres) => metres % deckPeriod),
    travel: surroundings.drifted,
    slab,
    sheet: clamp(ahead.clouds.altitude, ...slab),
    camera: [east, north],
    drift,
    wind: weather.clouds.wind,
    falls: [rain, snow],
    time: request.time,
    infinity: 0x7f800000,
    extinction: weather.clouds.density,
    far_veil: front && surroundings.hasDeck ? Math.max(veilIn(front.behind) - veilOf(surroundings.conditions), 0) : 0,
    mode: deckModes.indexOf(surroundings.hasDeck ? request.scene.clouds.mode : withoutDeck),
  };
}
