/**
 * What the weather has done at one place since time 0. The steps of the integration are fixed by when the weather
 * changes there, and never by the times that are asked for. Steady weather takes one exact step, however long it is.
 */
import type { Vec2 } from '../../schemas/field';
import { lerp } from '../../schemas/math';
import { lastAtOrBefore } from '../../schemas/search';
import { fallingCoverage, type Weather } from '../../schemas/weather';
import { ease } from './math';
import { shareOf, type Arrival } from './weather-changes';

export interface Traces {
  wetness: number;
  snowCover: number;
  drift: Vec2;
}

/** The values of a weather that leave traces. All of them blend linearly. */
type Causes = [coverage: number, rain: number, snow: number, wetting: number, settling: number, ...wind: Vec2];
/** Per second: the share of bare ground that is covered, and the share of covered ground that is bared. */
type Rates = [gain: number, loss: number];

const stepsInChange = 24;
/** Ground is 95% covered after this many time constants, which is what `accumulationSeconds` measures. */
const timeConstants = 3;
/** Drying and melting take this many times longer than wetting and settling. */
const recovery = 6;
/** The intensity from which the ground is covered fully, and at the full rate. */
const soaking = 0.25;

/** The share of a weather's rain or snow that falls. */
export function fallingShare(coverage: number): number {
  const [start, full] = fallingCoverage;
  return ease((coverage - start) / (full - start));
}

export class WeatherHistory {
  private readonly first: Causes;
  private readonly layers: (Arrival & { causes: Causes })[];
  /** The start of each step. */
  private readonly times: number[];
  /** The traces at those times, as far as they have been needed. */
  private readonly known: Traces[];

  constructor(
    first: Weather,
    arrivals: Arrival[],
    private readonly hasClouds: boolean,
  ) {
    this.first = causesIn(first);
    this.layers = arrivals.map((arrival) => ({ ...arrival, causes: causesIn(arrival.weather) }));
    const turns = [0, ...arrivals.flatMap(({ start, end }) => [start, end]).filter((time) => time > 0)];
    this.times = turns
      .sort((a, b) => a - b)
      .flatMap((from, index) => {
        const to = turns[index + 1] ?? from;
        const steps = arrivals.some(({ start, end }) => start < to && end > from) ? stepsInChange : 1;
        return Array.from({ length: steps }, (_, step) => lerp(from, to, step / steps));
      });
    const [wet, snowy] = this.ratesOf(this.causesAt(0));
    this.known = [{ wetness: balanceOf(wet), snowCover: balanceOf(snowy), drift: [0, 0] }];
  }

  at(time: number): Traces {
    const { times, known } = this;
    const index = lastAtOrBefore(times, time, (start) => start);
    while (known.length <= index) known.push(this.step(known.length - 1, times[known.length] as number));
    return this.step(index, time);
  }

  private step(index: number, to: number): Traces {
    const from = this.times[index] as number;
    const { wetness, snowCover, drift } = this.known[index] as Traces;
    const causes = this.causesAt(Math.max((from + to) / 2, 0));
    const [wet, snowy] = this.ratesOf(causes);
    const seconds = to - from;
    return {
      wetness: relax(wetness, wet, seconds),
      snowCover: relax(snowCover, snowy, seconds),
      drift: [drift[0] + causes[5] * seconds, drift[1] + causes[6] * seconds],
    };
  }

  private causesAt(time: number): Causes {
    const { layers } = this;
    const whole = layers.findLastIndex(({ end }) => time >= end);
    let causes = layers[whole]?.causes ?? this.first;
    for (let index = whole + 1; index < layers.length; index++) {
      const layer = layers[index] as (typeof layers)[number];
      const share = shareOf(layer, time);
      if (share > 0) causes = causes.map((cause, key) => lerp(cause, layer.causes[key] as number, share)) as Causes;
    }
    return causes;
  }

  private ratesOf([coverage, rain, snow, wetting, settling]: Causes): [wet: Rates, snowy: Rates] {
    const falling = this.hasClouds ? fallingShare(coverage) : 0;
    const [raining, snowing] = [Math.min((falling * rain) / soaking, 1), Math.min((falling * snow) / soaking, 1)];
    const [wet, settle] = [timeConstants / wetting, timeConstants / settling];
    return [
      [wet * raining, (wet * (1 - raining)) / recovery],
      // Rain melts snow as fast as it would have settled.
      [settle * snowing, settle * Math.max((1 - snowing) / recovery, raining)],
    ];
  }
}

function causesIn({ clouds, rain, snow }: Weather): Causes {
  const accumulation: Vec2 = [rain.accumulationSeconds, snow.accumulationSeconds];
  return [clouds.coverage, rain.intensity, snow.intensity, ...accumulation, ...clouds.wind];
}

function balanceOf([gain, loss]: Rates): number {
  return gain / (gain + loss);
}

function relax(covered: number, rates: Rates, seconds: number): number {
  return lerp(covered, balanceOf(rates), -Math.expm1(-(rates[0] + rates[1]) * Math.max(seconds, 0)));
}
