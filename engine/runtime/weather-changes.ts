/** A scene's weathers are layers in order of time. Each covers those before it by a share that rises from 0 to 1. */
import type { Vec2 } from '../../schemas/field';
import type { WeatherChange } from '../../schemas/scene/weather-changes';
import type { Weather } from '../../schemas/weather';
import { fairWeather } from '../../schemas/weather/fair';
import { ease, radians } from './math';

export interface Forecast {
  /** What there is before any change. */
  first: Weather;
  changes: WeatherChange[];
}

/** When a change starts and ends at one place. */
export interface Arrival {
  weather: Weather;
  start: number;
  end: number;
  isFront: boolean;
}

export function forecastOf(written: WeatherChange[]): Forecast {
  const changes = written.toSorted((a, b) => a.time - b.time);
  const opening = changes.find(({ time, front }) => time === 0 && !front);
  return { first: opening?.preset ?? fairWeather, changes: changes.filter((change) => change !== opening) };
}

/** The way that a front moves. */
export function normalOf({ bearingDegrees }: { bearingDegrees: number }): Vec2 {
  return [Math.sin(radians(bearingDegrees)), Math.cos(radians(bearingDegrees))];
}

export function arrivalsAt({ changes }: Forecast, [east, north]: Vec2): Arrival[] {
  return changes.map(({ time, preset: weather, blendSeconds, front }) => {
    if (!front) return { weather, start: time, end: time + blendSeconds, isFront: false };
    const normal = normalOf(front);
    const start = time + (east * normal[0] + north * normal[1] - front.width / 2) / front.speed;
    return { weather, start, end: start + front.width / front.speed, isFront: true };
  });
}

/** A blend is even, so that the light changes at one pace. A front has soft edges, which would show in the sky. */
export function shareOf({ start, end, isFront }: Arrival, time: number): number {
  if (time >= end) return 1;
  const share = time <= start ? 0 : (time - start) / (end - start);
  return isFront ? ease(share) : share;
}
