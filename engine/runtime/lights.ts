// The sun and the moon as lights, and the exposure that follows them.
import { evaluateCurve, type Curve } from '../../schemas/curve';
import type { Color, Vec3 } from '../../schemas/field';
import { ease } from '../../schemas/math';
import type { Scene } from '../../schemas/scene';
import type { Weather } from '../../schemas/weather';
import { elevationOf } from './clock';
import { radians } from './math';
import type { Sky } from './sky';
import { multiply, scale } from './vector';
import { lightColor } from './weather';

export interface Orb {
  direction: Vec3;
  /** Angular, radians. */
  radius: number;
  /** Above the atmosphere, lux. */
  illuminance: Color;
}

export interface Lights {
  sun: Orb;
  moon: Orb;
  /** The one that casts shadows. It changes hands in twilight, when neither lights anything that shows. */
  key: Orb;
  /** Of the lit face of the moon, cd/m². */
  moonRadiance: Color;
  exposure: Exposure;
}

export interface Exposure {
  /** Picture value per cd/m² under automatic exposure. */
  automatic: number;
  /** The scene's exposure over that. */
  relative: number;
}

/** 128,000 lux, as a camera set to daylight white balance sees it. */
const sunIlluminance: Color = [125_000, 128_000, 140_000];
/** 0.26 lux at full moon, as blue as it looks to an eye that is used to the dark. */
const moonIlluminance: Color = [0.19, 0.255, 0.39];
/** The eye loses red first as the light fails, which turns a purple twilight blue. */
const twilightRedLoss = 0.33;
const fullMoonRadiance = 4000;
/** The sun's elevation in degrees at which the moon becomes the key light. */
const handover = -5.6;

/**
 * Automatic EV100 against the sun's elevation in degrees. It is fitted so that a wide view of the default storm goes
 * from a mean luma of 45 at night to 120 by day, by no more than about 4 a degree.
 */
// prettier-ignore
const automaticExposure: Curve = [
  [-16, -2.37], [-13, -2.3], [-12, -2.12], [-11, -1.67], [-10, -0.95], [-9, 0.12], [-8, 1.4], [-7, 2.83], [-6, 4.34],
  [-5, 5.83], [-3.7, 7.63], [-2.7, 9.1], [-2, 9.96], [-1, 10.93], [0, 11.68], [1, 12.24], [2, 12.62], [4, 13.09],
  [8, 13.52], [20, 14.05], [60, 14.5],
].map(([elevation = 0, ev100 = 0]) => [elevation, ev100, 'smooth']);

export function lightsOf(sky: Sky, weather: Weather, exposure: Scene['exposure']): Lights {
  const orb = (name: 'sun' | 'moon', illuminance: Color): Orb => ({
    direction: sky[name],
    radius: radians(weather[name].angularSize) / 2,
    illuminance: multiply(illuminance, lightColor(weather[name])),
  });
  const dimness = ease((-2.5 - elevationOf(sky.sun)) / 5);
  const sun = orb('sun', multiply(sunIlluminance, [1 - twilightRedLoss * dimness, 1, 1]));
  const moon = orb('moon', scale(moonIlluminance, sky.moonLight));
  const past = elevationOf(sky.sun) - handover;
  const [key, share] = past > 0 ? [sun, ease(past / 3.6)] : [moon, ease(-past / 3)];
  return {
    sun,
    moon,
    key: { ...key, illuminance: scale(key.illuminance, share) },
    moonRadiance: scale(lightColor(weather.moon), fullMoonRadiance),
    exposure: exposureOf(exposure, sky.sun, moon.illuminance[1] * ease(sky.moon[2] / 0.6)),
  };
}

/** `moonlight` is in lux. It closes the exposure by less than it adds, so that a moonlit night is the brighter. */
export function exposureOf({ mode, ev100, bias }: Scene['exposure'], sun: Vec3, moonlight = 0): Exposure {
  const automaticEv = Math.log2(2 ** evaluateCurve(automaticExposure, elevationOf(sun)) + 0.8 * moonlight);
  // The saturation-based sensitivity of ISO 12232: white is 1.2 × 2^EV cd/m².
  return {
    automatic: 1 / (1.2 * 2 ** automaticEv),
    relative: 2 ** (bias + (mode === 'fixed' ? automaticEv - ev100 : 0)),
  };
}
