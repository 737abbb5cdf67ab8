import { evaluateCurve, type Curve } from '../../schemas/curve';
import type { Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { radians } from './math';

const dawn = 6;
const dusk = 18;
const noonElevation = radians(58);

/** Above the atmosphere, lux: 128,000, as a camera set to daylight white balance sees it. */
export const sunIlluminance: Vec3 = [125_000, 128_000, 140_000];

/** Automatic EV100 against the sun's elevation in degrees. It lags the light, so that dusk and night look dark. */
const automaticExposure: Curve = [
  [-16, -2, 'smooth'],
  [-12, -0.6, 'smooth'],
  [-9, 2, 'smooth'],
  [-6, 6, 'smooth'],
  [-3, 9.5, 'smooth'],
  [0, 11.8, 'smooth'],
  [5, 13.05, 'smooth'],
  [20, 14.05, 'smooth'],
  [60, 14.5, 'smooth'],
];

/** The unit vector toward the sun, which moves evenly from due east at dawn, through the south, to due west at dusk. */
export function sunDirection(hour: number): Vec3 {
  const angle = (Math.PI * (hour - dawn)) / (dusk - dawn);
  return [Math.cos(angle), -Math.sin(angle) * Math.cos(noonElevation), Math.sin(angle) * Math.sin(noonElevation)];
}

export interface Exposure {
  /** Picture value per cd/m² under automatic exposure. */
  automatic: number;
  /** The scene's exposure over that. */
  relative: number;
}

export function exposureOf({ mode, ev100, bias }: Scene['exposure'], sun: Vec3): Exposure {
  const automaticEv = evaluateCurve(automaticExposure, Math.asin(sun[2]) / radians(1));
  // The saturation-based sensitivity of ISO 12232: white is 1.2 × 2^EV cd/m².
  return {
    automatic: 1 / (1.2 * 2 ** automaticEv),
    relative: 2 ** (bias + (mode === 'fixed' ? automaticEv - ev100 : 0)),
  };
}
