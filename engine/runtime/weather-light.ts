import type { Color } from '../../schemas/field';
import { neutralTemperature, type Light } from '../../schemas/weather';
import { dot } from './vector';

const luminance: Color = [0.2126, 0.7152, 0.0722];

/** The tint of a light, times its intensity. White by default. */
export function lightColor({ color, temperature, intensity }: Light): Color {
  return colorOfTemperature(temperature).map((part, index) => part * (color[index] as number) * intensity) as Color;
}

/** The linear colour of a black body, with a luminance of 1, to an eye for which 5800 K is white. */
export function colorOfTemperature(kelvin: number): Color {
  if (kelvin === neutralTemperature) return [1, 1, 1];
  const white = blackBody(neutralTemperature);
  const tint = blackBody(kelvin).map((part, index) => Math.max(part, 0) / (white[index] as number)) as Color;
  return tint.map((part) => part / dot(tint, luminance)) as Color;
}

/** Linear sRGB, by Krystek's (1985) fit to the Planckian locus in CIE 1960 coordinates. */
function blackBody(t: number): Color {
  const u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) / (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
  const v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) / (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
  const xyz: Color = [(1.5 * u) / v, 1, (4 - u - 10 * v) / (2 * v)];
  return [dot(xyz, [3.2406, -1.5372, -0.4986]), dot(xyz, [-0.9689, 1.8758, 0.0415]), dot(xyz, [0.0557, -0.204, 1.057])];
}
