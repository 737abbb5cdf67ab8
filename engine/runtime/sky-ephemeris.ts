/**
 * The real sun, moon and stars, by the formulas of Jean Meeus, "Astronomical Algorithms" (2nd edition). The series for
 * the moon stop at terms of 0.002°. Nutation, at most 0.005°, and refraction are left out.
 */
import type { Vec3 } from '../../schemas/field';
import { radians } from './math';
import { add, cross, dot, scale, subtract } from './vector';

export type Axes = [Vec3, Vec3, Vec3];

/** A moment and a place. Angles are in degrees. */
export interface Observer {
  /** Since noon UTC on 2000-01-01. */
  days: number;
  latitude: number;
  longitude: number;
}

/** Kilometres. */
const equatorialRadius = 6378.14;
const meanMoonDistance = 385_000.56;

/** Table 47.A: multiples of D, M, M′ and F, then longitude in degrees and distance in km. */
const moonLongitudeTerms = [
  [0, 0, 1, 0, 6.288774, -20_905],
  [2, 0, -1, 0, 1.274027, -3699],
  [2, 0, 0, 0, 0.658314, -2956],
  [0, 0, 2, 0, 0.213618, -570],
  [0, 1, 0, 0, -0.185116, 49],
  [0, 0, 0, 2, -0.114332, -3],
  [2, 0, -2, 0, 0.058793, 246],
  [2, -1, -1, 0, 0.057066, -152],
  [2, 0, 1, 0, 0.053322, -171],
  [2, -1, 0, 0, 0.045758, -205],
  [0, 1, -1, 0, -0.040923, -130],
  [1, 0, 0, 0, -0.03472, 109],
  [0, 1, 1, 0, -0.030383, 105],
  [2, 0, 0, -2, 0.015327, 10],
  [0, 0, 1, 2, -0.012528, 0],
  [0, 0, 1, -2, 0.01098, 80],
  [4, 0, -1, 0, 0.010675, -35],
  [0, 0, 3, 0, 0.010034, -23],
  [4, 0, -2, 0, 0.008548, -22],
  [2, 1, -1, 0, -0.007888, 24],
  [2, 1, 0, 0, -0.006766, 31],
  [1, 0, -1, 0, -0.005163, -8],
  [1, 1, 0, 0, 0.004987, -17],
  [2, -1, 1, 0, 0.004036, -13],
  [2, 0, 2, 0, 0.003994, -10],
  [4, 0, 0, 0, 0.003861, -12],
  [2, 0, -3, 0, 0.003665, 14],
  [0, 1, -2, 0, -0.002689, -7],
  [2, 0, -1, 2, -0.002602, 0],
  [2, -1, -2, 0, 0.00239, 10],
  [1, 0, 1, 0, -0.002348, 6],
  [2, -2, 0, 0, 0.002236, -10],
  [0, 1, 2, 0, -0.00212, 6],
  [0, 2, 0, 0, -0.002069, 0],
  [2, -2, -1, 0, 0.002048, -5],
] as const;

/** Table 47.B: the same multiples, then latitude in degrees. */
const moonLatitudeTerms = [
  [0, 0, 0, 1, 5.128122],
  [0, 0, 1, 1, 0.280602],
  [0, 0, 1, -1, 0.277693],
  [2, 0, 0, -1, 0.173237],
  [2, 0, -1, 1, 0.055413],
  [2, 0, -1, -1, 0.046271],
  [2, 0, 0, 1, 0.032573],
  [0, 0, 2, 1, 0.017198],
  [2, 0, 1, -1, 0.009266],
  [0, 0, 2, -1, 0.008822],
  [2, -1, 0, -1, 0.008216],
  [2, 0, -2, -1, 0.004324],
  [2, 0, 1, 1, 0.0042],
  [2, 1, 0, -1, -0.003359],
  [2, -1, -1, 1, 0.002463],
  [2, -1, 0, 1, 0.002211],
  [2, -1, -1, -1, 0.002065],
] as const;

const sin = (degrees: number): number => Math.sin(radians(degrees));
const cos = (degrees: number): number => Math.cos(radians(degrees));
const sunAnomaly = (centuries: number): number => 357.52911 + 35_999.05029 * centuries;

/** Of the even time that the series take. The Earth's slowing leaves UTC behind it, by about a parabola since 1820. */
function centuriesOf({ days }: Observer): number {
  const lagSeconds = 32 * (days / 36_525 + 1.8) ** 2 - 20;
  return (days + lagSeconds / 86_400) / 36_525;
}

/** The world directions of the equinox of the date, of the point 6 hours east of it, and of the north pole. */
export function celestialAxes({ days, latitude, longitude }: Observer): Axes {
  // Equation 12.4.
  const sidereal = 280.46061837 + 360.98564736629 * days + 0.000387933 * (days / 36_525) ** 2 + longitude;
  const pole: Vec3 = [0, cos(latitude), sin(latitude)];
  const equinox: Vec3 = [-sin(sidereal), -sin(latitude) * cos(sidereal), cos(latitude) * cos(sidereal)];
  return [equinox, cross(pole, equinox), pole];
}

function worldFromEcliptic(observer: Observer, longitude: number, latitude: number): Vec3 {
  // Equation 22.2.
  const obliquity = 23.439291 - 0.0130042 * centuriesOf(observer);
  const [x, y, z] = [cos(latitude) * cos(longitude), cos(latitude) * sin(longitude), sin(latitude)];
  const [equinox, east, pole] = celestialAxes(observer);
  const inEquator = add(scale(equinox, x), scale(east, y * cos(obliquity) - z * sin(obliquity)));
  return add(inEquator, scale(pole, y * sin(obliquity) + z * cos(obliquity)));
}

/** A unit vector, by chapter 25. */
export function realSun(observer: Observer): Vec3 {
  const t = centuriesOf(observer);
  const anomaly = sunAnomaly(t);
  const mean = 280.46646 + 36_000.76983 * t + 0.0003032 * t * t;
  const centre = (1.914602 - 0.004817 * t) * sin(anomaly) + 0.019993 * sin(2 * anomaly) + 0.000289 * sin(3 * anomaly);
  const aberration = 0.00569;
  return worldFromEcliptic(observer, mean + centre - aberration, 0);
}

/** From the observer, in mean distances of the moon, by chapter 47. */
export function realMoon(observer: Observer): Vec3 {
  const t = centuriesOf(observer);
  const elongation = 297.8501921 + 445_267.1114034 * t - 0.0018819 * t * t;
  const anomaly = 134.9633964 + 477_198.8675055 * t + 0.0087414 * t * t;
  const fromNode = 93.272095 + 483_202.0175233 * t - 0.0036539 * t * t;
  const angleOf = ([d, m, n, f]: readonly [number, number, number, number, ...number[]]): number =>
    d * elongation + m * sunAnomaly(t) + n * anomaly + f * fromNode;

  const mean = 218.3164477 + 481_267.88123421 * t - 0.0015786 * t * t;
  const byVenus = 0.003958 * sin(119.75 + 131.849 * t);
  const longitude = moonLongitudeTerms.reduce((sum, term) => sum + term[4] * sin(angleOf(term)), mean + byVenus);
  const distance = moonLongitudeTerms.reduce((sum, term) => sum + term[5] * cos(angleOf(term)), meanMoonDistance);
  const latitude = moonLatitudeTerms.reduce((sum, term) => sum + term[4] * sin(angleOf(term)), -0.002235 * sin(mean));
  const fromCentre = scale(worldFromEcliptic(observer, longitude, latitude), distance);
  // Standing on the surface shifts the moon by up to a degree.
  return scale(subtract(fromCentre, [0, 0, equatorialRadius]), 1 / meanMoonDistance);
}

/**
 * The moon's light as a share of a full moon's, from unit vectors. It dims by 0.026 α + 4e-9 α⁴ magnitudes at a phase
 * angle of α degrees (Allen's law, as in Krisciunas and Schaefer 1991), so a half moon gives a tenth.
 */
export function moonLightOf(sun: Vec3, moon: Vec3): number {
  const phaseAngle = Math.atan2(Math.hypot(...cross(sun, moon)), -dot(sun, moon)) / radians(1);
  return 10 ** (-0.4 * (0.026 * phaseAngle + 4e-9 * phaseAngle ** 4));
}
