/** What there is to draw of the scene around the storms on a stretch of its timeline. */
import type { Vec2 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { clamp } from './math';
import { skyAt } from './sky';
import { arrivalsAt, forecastOf } from './weather-changes';

export interface WeatherSpan {
  /** Its place in the scene's `weather`. */
  index: number;
  start: number;
  end: number;
  isFront: boolean;
}

const daylightSteps = 120;

/** As they arrive at the origin. The weather that is there from the start has none. */
export function weatherSpans({ weather }: Scene): WeatherSpan[] {
  const forecast = forecastOf(weather);
  return arrivalsAt(forecast, [0, 0]).map(({ start, end, isFront }, place) => {
    return { index: weather.findIndex((change) => change === forecast.changes[place]), start, end, isFront };
  });
}

/** The sine of the sun's elevation over time, or 0 when it is down. Nothing if the clock stands still. */
export function daylight(scene: Scene, from: number, to: number): Vec2[] {
  if (scene.clock.hoursPerSecond === 0) return [];
  return Array.from({ length: daylightSteps + 1 }, (_, step): Vec2 => {
    const time = from + ((to - from) * step) / daylightSteps;
    return [time, clamp(skyAt(scene, time).sun[2], 0, 1)];
  });
}
