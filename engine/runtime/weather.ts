/** The weather of a scene at a time and a place. */
import type { Vec2 } from '../../schemas/field';
import { Recent } from '../../schemas/recent';
import type { Scene } from '../../schemas/scene';
import type { Weather } from '../../schemas/weather';
import { blendWeather } from '../../schemas/weather/blend';
import { Latest } from './latest';
import { ease } from './math';
import { arrivalsAt, forecastOf, normalOf, shareOf, type Forecast } from './weather-changes';
import { fallingShare, WeatherHistory } from './weather-history';

export { colorOfTemperature, lightColor } from './weather-light';

/** The share of `behind` at p is ease(0.5 + (offset − p · normal) / width). */
export interface Front {
  ahead: Weather;
  behind: Weather;
  normal: Vec2;
  offset: number;
  width: number;
}

export interface WeatherState {
  /** The same object for as long as the blend at that place stays the same. */
  weather: Weather;
  /** What falls, 0 to 1. */
  rain: number;
  snow: number;
  /** What has gathered on the ground, 0 to 1. */
  wetness: number;
  snowCover: number;
  /** Metres that the clouds have moved since time 0, in the wind at the origin. */
  drift: Vec2;
  /** The nearest front that later weather has not replaced. */
  front?: Front;
}

type Setting = Pick<Scene, 'weather' | 'clouds'>;

const origin: Vec2 = [0, 0];
const blendsRemembered = 16;
const placesRemembered = 4;

const outlooks = new WeakMap<Scene['weather'], Outlook>();

export function weatherAt({ weather, clouds }: Setting, time: number, position: Vec2): WeatherState {
  const hasClouds = clouds.mode !== 'none';
  let outlook = outlooks.get(weather);
  if (outlook?.hasClouds !== hasClouds) outlooks.set(weather, (outlook = new Outlook(forecastOf(weather), hasClouds)));
  return outlook.at(time, position);
}

class Outlook {
  private readonly hasFronts: boolean;
  private readonly blends = new Recent<Weather>(blendsRemembered);
  private readonly histories = new Recent<WeatherHistory>(placesRemembered);
  private readonly last = new Latest<WeatherState>();

  constructor(
    private readonly forecast: Forecast,
    readonly hasClouds: boolean,
  ) {
    this.hasFronts = forecast.changes.some(({ front }) => front);
  }

  at(time: number, position: Vec2): WeatherState {
    const place = this.hasFronts ? position : origin;
    const shares = arrivalsAt(this.forecast, place).map((arrival) => shareOf(arrival, time));
    const weather = this.blend(shares);
    const falling = this.hasClouds ? fallingShare(weather.clouds.coverage) : 0;
    const { wetness, snowCover } = this.historyAt(place).at(time);
    const { drift } = this.historyAt(origin).at(time);
    const [rain, snow] = [falling * weather.rain.intensity, falling * weather.snow.intensity];
    const front = this.frontNear(time, place, shares);

    const inputs = [...shares, wetness, snowCover, ...drift, ...(front ? [time, ...place] : [])];
    return this.last.of(inputs, () => ({ weather, rain, snow, wetness, snowCover, drift, ...(front && { front }) }));
  }

  private blend(shares: number[]): Weather {
    const { first, changes } = this.forecast;
    const whole = shares.lastIndexOf(1);
    const key = `${whole};${shares.slice(whole + 1).join()}`;
    const cover = (under: Weather, share: number, index: number): Weather =>
      index < whole ? under : blendWeather(under, changes[index]?.preset ?? under, share);
    return this.blends.get(key) ?? this.blends.set(key, shares.reduce(cover, first));
  }

  private historyAt(place: Vec2): WeatherHistory {
    const { forecast, histories, hasClouds } = this;
    const key = place.join();
    return (
      histories.get(key) ??
      histories.set(key, new WeatherHistory(forecast.first, arrivalsAt(forecast, place), hasClouds))
    );
  }

  private frontNear(time: number, [east, north]: Vec2, shares: number[]): Front | undefined {
    let uncovered = 1;
    const fronts = [];
    for (const [index, { front, time: crossing }] of [...this.forecast.changes.entries()].reverse()) {
      const share = shares[index] as number;
      if (front && uncovered > 0) {
        const line = { normal: normalOf(front), offset: front.speed * (time - crossing), width: front.width };
        const distance = Math.abs(line.offset - east * line.normal[0] - north * line.normal[1]);
        fronts.push({ index, share, line, weight: uncovered / (distance + front.width) });
      }
      uncovered *= 1 - share;
    }
    const [nearest, next] = fronts.sort((a, b) => b.weight - a.weight);
    if (!nearest) return undefined;
    // Where another is about as near, both sides fade to the weather here, so that nothing jumps as that one takes over.
    const contrast = ease(4 * (1 - (next?.weight ?? 0) / nearest.weight));
    const side = (share: number): Weather =>
      this.blend(shares.with(nearest.index, contrast * share + (1 - contrast) * nearest.share));
    return { ahead: side(0), behind: side(1), ...nearest.line };
  }
}
