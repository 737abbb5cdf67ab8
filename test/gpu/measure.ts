/** Numbers from pictures, and assertions on them. */
import assert from 'node:assert/strict';

export interface Pixel {
  /** Metres, as the camera defines them. `radius` is the distance from (0, 0). */
  x: number;
  y: number;
  radius: number;
  red: number;
  green: number;
  blue: number;
  /** The mean of the three. */
  value: number;
}

/** Top row first. */
export type Picture = Pixel[];
export type Region = (pixel: Pixel, index: number) => boolean;
type Channel = 'red' | 'green' | 'blue' | 'value';

const everywhere: Region = () => true;

export function annulus(inner: number, outer: number): Region {
  return ({ radius }) => radius >= inner && radius < outer;
}

export function around(east: number, north: number, reach: number): Region {
  return ({ x, y }) => Math.hypot(x - east, y - north) < reach;
}

/** Where an opacity picture is solid cloud. */
export function solidIn(opacity: Picture): Region {
  return (_, index) => (opacity[index]?.value ?? 0) > 0.999;
}

export function average(values: number[]): number {
  assert.ok(values.length > 0, 'There is nothing to measure.');
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

export function mean(picture: Picture, region = everywhere, channel: Channel = 'value'): number {
  return average(picture.filter(region).map((pixel) => pixel[channel]));
}

/** What `a` has more than `b`. */
export function minus(a: Picture, b: Picture): Picture {
  assert.equal(a.length, b.length);
  return a.map((pixel, index) => {
    const less = (channel: Channel): number => pixel[channel] - (b[index]?.[channel] ?? NaN);
    return { ...pixel, red: less('red'), green: less('green'), blue: less('blue'), value: less('value') };
  });
}

/** The mean size of the difference, per channel. */
export function difference(a: Picture, b: Picture, region = everywhere): number {
  const gaps = minus(a, b).filter(region);
  return average(gaps.flatMap(({ red, green, blue }) => [red, green, blue].map(Math.abs)));
}

/** The least and greatest of a coordinate among the pixels that cloud half covers. */
export function extent(opacity: Picture, axis: 'x' | 'y' | 'radius', region = everywhere): [number, number] {
  const places = opacity.filter((pixel, index) => pixel.value > 0.5 && region(pixel, index)).map((p) => p[axis]);
  assert.ok(places.length > 0, 'There is no cloud.');
  return [Math.min(...places), Math.max(...places)];
}

export function centroid(picture: Picture): { x: number; y: number } {
  const along = (axis: 'x' | 'y'): number => average(picture.map((pixel) => pixel[axis] * pixel.value));
  return { x: along('x') / mean(picture), y: along('y') / mean(picture) };
}

export function isFinitePicture(picture: Picture): boolean {
  return picture.every(({ red, green, blue }) => [red, green, blue].every((v) => Number.isFinite(v) && v >= 0));
}

export function assertBetween(actual: number, low: number, high: number, what = 'The value'): void {
  assert.ok(actual >= low && actual <= high, `${what} is ${actual}, outside ${low} to ${high}.`);
}

export function assertNear(actual: number, expected: number, tolerance: number, what?: string): void {
  assertBetween(actual, expected - tolerance, expected + tolerance, what);
}

export function assertAbove(actual: number, bound: number, what = 'The value'): void {
  assert.ok(actual > bound, `${what} is ${actual}, not above ${bound}.`);
}

export function assertBelow(actual: number, bound: number, what = 'The value'): void {
  assert.ok(actual < bound, `${what} is ${actual}, not below ${bound}.`);
}

/** Each value is more than `factor` times the one before. */
export function assertRising(values: number[], factor = 1): void {
  const isRising = values.slice(1).every((value, index) => value > factor * (values[index] ?? NaN));
  assert.ok(isRising, `${values.join(', ')} do not each rise by a factor of more than ${factor}.`);
}
