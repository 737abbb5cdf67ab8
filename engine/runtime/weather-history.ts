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
interface Causes {
  coverage: number;
  rain: number;
  snow: number;
  wetting: number;
  settling: number;
  east: number;
  north: number;
}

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
  private readonly layers: Causes[];
  /** The start of each step. */
  private readonly times: number[] = [];
  /** The traces at those times, as far as they have been needed. */
  private readonly known: Traces[];

  constructor(
    first: Weather,
    private readonly arrivals: Arrival[],
    private readonly hasClouds: boolean,
  ) {
    this.first = causesIn(first);
    this.layers = arrivals.map(({ weather }) => causesIn(weather));
    const turns = [0, ...arrivals.flatMap(({ start, end }) => [start, end]).filter((time) => time > 0)];
    turns.sort((a, b) => a - b);
    turns.forEach((from, index) => {
      const to = turns[index + 1] ?? from;
      const steps = arrivals.some(({ start, end }) => start < to && end > from) ? stepsInChange : 1;
      for (let step = 0; step < steps; step++) this.times.push(lerp(from, to, step / steps));
    });
    const settled = this.after({ wetness: 0, snowCover: 0, drift: [0, 0] }, this.causesAt(0), Infinity);
    this.known = [{ ...settled, drift: [0, 0] }];
  }

  at(time: number): Traces {
    const { times, known } = this;
    const index = lastAtOrBefore(times, time, (start) => start);
    while (known.length <= index) known.push(this.step(known.length - 1, times[known.length] as number));
    return this.step(index, time);
  }

  private step(index: number, to: number): Traces {
    const from = this.times[index] as number;
    return this.after(this.known[index] as Traces, this.causesAt(Math.max((from + to) / 2, 0)), to - from);
  }

  private after({ wetness, snowCover, drift }: Traces, causes: Causes, seconds: number): Traces {
    const falling = this.hasClouds ? fallingShare(causes.coverage) : 0;
    const rain = Math.min((falling * causes.rain) / soaking, 1);
    const snow = Math.min((falling * causes.snow) / soaking, 1);
    return {
      wetness: relax(wetness, rain, (1 - rain) / recovery, seconds / causes.wetting),
      // Rain melts snow as fast as it would have settled.
      snowCover: relax(snowCover, snow, Math.max((1 - snow) / recovery, rain), seconds / causes.settling),
      drift: [drift[0] + causes.east * seconds, drift[1] + causes.north * seconds],
    };
  }

  private causesAt(time: number): Causes {
    const { arrivals, layers } = this;
    let whole = arrivals.length - 1;
    while (whole >= 0 && time < (arrivals[whole] as Arrival).end) whole--;
    let causes = whole < 0 ? this.first : (layers[whole] as Causes);
    for (let index = whole + 1; index < arrivals.length; index++) {
      const arrival = arrivals[index] as Arrival;
      if (time > arrival.start) causes = between(causes, layers[index] as Causes, shareOf(arrival, time));
    }
    return causes;
  }
}

function causesIn({ clouds: { coverage, wind }, rain, snow }: Weather): Causes {
  const [wetting, settling] = [rain.accumulationSeconds, snow.accumulationSeconds];
  return { coverage, rain: rain.intensity, snow: snow.intensity, wetting, settling, east: wind[0], north: wind[1] };
}

function between(from: Causes, to: Causes, share: number): Causes {
  return {
    coverage: lerp(from.coverage, to.coverage, share),
    rain: lerp(from.rain, to.rain, share),
    snow: lerp(from.snow, to.snow, share),
    wetting: lerp(from.wetting, to.wetting, share),
    settling: lerp(from.settling, to.settling, share),
    east: lerp(from.east, to.east, share),
    north: lerp(from.north, to.north, share),
  };
}

/** Bare ground is covered at the rate `gain`, and covered ground is bared at `loss`, for so many accumulation times. */
function relax(covered: number, gain: number, loss: number, duration: number): number {
  return lerp(covered, gain / (gain + loss), -Math.expm1(-timeConstants * (gain + loss) * Math.max(duration, 0)));
}
