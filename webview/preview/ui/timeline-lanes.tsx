/** The drawing on the timeline: a ruler, and a lane for each storm. Each kind of mark in a lane is one path. */
import type { JSX } from 'preact';
import type { Lane, Stop, Stretch } from '../timeline-model';
import { formatTime } from './format';

const rulerHeight = 14;
const leastTickPixels = 56;
const tickSeconds = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600];

/** From the foot of the mark, in a lane of height `h`. Kinds differ in shape and place, and not only in colour. */
const shapes: Partial<Record<Stop['kind'], (h: number) => string>> = {
  flash: (h) => `m-0.5 ${-h}h1v${0.4 * h}h-1z`,
  strike: (h) => `l3 ${-0.62 * h}h-2.4l1.8 ${-0.38 * h}h-2.6l-2.8 ${0.56 * h}h2.6z`,
  key: (h) => `m0 ${-h / 2 - 3.5}l3.5 3.5l-3.5 3.5l-3.5 -3.5z`,
  weather: (h) => `m-0.5 0v${-h}h1v${h}z`,
  camera: (h) => `m-3 ${-h / 2}a3 3 0 0 0 6 0a3 3 0 0 0 -6 0z`,
  cue: (h) => `m-0.5 0v${-h}l7 3.5l-6 3v${h - 6.5}z`,
  hand: (h) => `m-0.5 0v${-h}h6v5h-5v${h - 5}z`,
};

interface LanesProps extends Stretch {
  lanes: Lane[];
  width: number;
}

function Ruler({ start, length, width }: Omit<LanesProps, 'lanes'>): JSX.Element {
  const least = (length * leastTickPixels) / width;
  const step = tickSeconds.find((seconds) => seconds >= least) ?? 3600 * 2 ** Math.ceil(Math.log2(least / 3600));
  const first = Math.ceil(start / step);
  const times = Array.from(
    { length: Math.floor((start + length) / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
  return (
    <g class="ruler">
      {times.map((time) => {
        const x = Math.round(((time - start) / length) * width);
        return (
          <>
            <rect x={x} y={3} width={1} height={rulerHeight - 3} />
            {x < width - 36 && (
              <text x={x + 4} y={10}>
                {step < 1 ? formatTime(time) : formatTime(time).slice(0, -2)}
              </text>
            )}
          </>
        );
      })}
    </g>
  );
}

/** A flash is left out where the mark of its strike would cover it. */
function placesOf(stops: Stop[], kind: string, x: (time: number) => number): number[] {
  const places = [...new Set(stops.filter((stop) => stop.kind === kind).map(({ time }) => x(time)))];
  const strikes = kind === 'flash' ? placesOf(stops, 'strike', x) : [];
  return places.filter((place) => !strikes.some((strike) => Math.abs(strike - place) < 5));
}

export function TimelineLanes({ lanes, ...frame }: LanesProps): JSX.Element {
  const { start, length, width } = frame;
  const height = lanes.length > 4 ? 10 : lanes.length > 1 ? 15 : 20;
  const x = (time: number): number => Math.round(((time - start) / length) * width * 2) / 2;
  const rows: Lane[] = lanes.length > 0 ? lanes : [{ id: '', weights: [], stops: [] }];
  return (
    <svg aria-hidden="true" width={width} height={rulerHeight + rows.length * (height + 1)}>
      <Ruler {...frame} />
      {rows.map(({ id, weights, blends, stops }, row) => (
        <g transform={`translate(0 ${rulerHeight + (row + 1) * (height + 1) - 1})`}>
          <rect class="lane" y={-height} width={width} height={height} />
          <path
            class={blends ? 'day' : 'life'}
            d={`M0 0${weights.map(([time, weight]) => `L${x(time)} ${-weight * height}`).join('')}V0z`}
          />
          {blends && (
            <path class="blend" d={blends.map(([from, to]) => `M${x(from)} 0L${x(to)} ${-height}V0z`).join('')} />
          )}
          {Object.entries(shapes).map(([kind, shape]) => (
            <path
              class={kind}
              d={placesOf(stops, kind, x)
                .map((place) => `M${place} 0${shape(height)}`)
                .join('')}
            />
          ))}
          {rows.length > 1 && (
            <text class="name" x={width - 4} y={3 - height / 2}>
              {id}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}
