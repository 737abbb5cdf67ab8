/** How a channel's values are spread, with handles for its range. */
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { levelling } from '../../../engine/runtime/noise-values';
import type { Vec2 } from '../../../schemas/field';
import { clamp, lerp } from '../../../schemas/math';
import { noiseChannelNames, noiseLevelRange, type Noise, type NoiseChannel } from '../../../schemas/noise';
import { arrowSteps, dragValue, nudge, shareOf } from '../../controls/interaction';
import { roundTo } from '../../controls/number-scale';
import { showingHelp } from '../form/field-row';
import { binsOf, fittedRange, levelsOf, surveyOf, surveySampling } from './noise-samples';
import { atOnce } from './sample-cache';
import type { ChannelProps } from './slice-view';

const binCount = 70;
const step = 0.01;
const percent = (share: number): string => `${Math.round(100 * share)} %`;

/** In a box of 0–1 with y down. */
function outlineOf(values: Float32Array, span: Vec2): string {
  const steps = binsOf(values, span, binCount).map((share, bin) => `V${1 - 0.94 * share}H${(bin + 1) / binCount}`);
  return `M0 1${steps.join('')}V1`;
}

export function Histogram({ file, index }: ChannelProps): JSX.Element {
  const noise = file.value.value;
  const channel = noise.channels[index];
  return channel ? <OfPattern file={file} index={index} channel={channel} /> : <OfTexels noise={noise} />;
}

function OfTexels({ noise }: { noise: Noise }): JSX.Element {
  return (
    <div class="noise-histogram">
      <div class="noise-plot">
        <svg role="img" aria-label="Histogram of each channel" viewBox="0 0 1 1" preserveAspectRatio="none">
          {noise.channels.map((channel, index) => (
            <path data-channel={index} d={outlineOf(surveyOf(noise, index).map(levelling(channel)), [0, 1])} />
          ))}
        </svg>
      </div>
      <Axis span={[0, 1]} range={[0, 1]} invert={false} />
      <div class="noise-tools aside">
        Means
        {noise.channels.map((channel, index) => (
          <span class="noise-mean" data-channel={index} title={noiseChannelNames[index]}>
            {levelsOf(surveyOf(noise, index), channel).mean.toFixed(2)}
          </span>
        ))}
      </div>
    </div>
  );
}

function OfPattern({ file, index, channel }: ChannelProps & { channel: NoiseChannel }): JSX.Element {
  const { range } = channel;
  const plot = useRef<HTMLDivElement>(null);
  const path = ['channels', index, 'range'];
  const editing = file.editingAt<Vec2>(path);
  const values = surveyOf(file.value.value, index);
  // The axis holds still during a drag.
  const [low, high] = (file.committed.value.value as Noise).channels[index]?.range ?? range;
  const span: Vec2 = [Math.min(-0.2, low - 0.1), Math.max(1.2, high + 0.1)];
  const { mean, black, white } = levelsOf(values, channel);

  const handle = (end: 0 | 1): JSX.Element => {
    const [least, most] = noiseLevelRange;
    const limits: Vec2 = end === 0 ? [least, range[1] - step] : [range[0] + step, most];
    const movedTo = (value: number): Vec2 => range.with(end, roundTo(clamp(value, ...limits), step)) as Vec2;
    const onPointerDown = (down: PointerEvent): void => {
      const box = plot.current?.getBoundingClientRect() ?? new DOMRect();
      const valueAt = (event: PointerEvent): number => lerp(...span, clamp(shareOf(box, event)[0], 0, 1));
      dragValue(down, editing, (event) =>
        event === down ? undefined : movedTo(range[end] + valueAt(event) - valueAt(down)),
      );
    };
    const onKeyDown = (event: KeyboardEvent): void => {
      const steps = arrowSteps(event);
      if (steps) nudge(event, editing, movedTo(range[end] + step * (steps[0] + steps[1])));
    };
    return (
      <div
        class="noise-handle"
        role="slider"
        tabIndex={0}
        aria-label={`${end === 0 ? 'Low' : 'High'} end of the range`}
        aria-valuenow={range[end]}
        aria-valuemin={limits[0]}
        aria-valuemax={limits[1]}
        aria-readonly={editing.isLocked}
        style={{ left: placeOf(range[end], span) }}
        onPointerDown={onPointerDown}
        onKeyDown={onKeyDown}
      />
    );
  };
  return (
    <div class="noise-histogram" data-channel={index} {...showingHelp(path)}>
      <div
        class="noise-plot"
        ref={plot}
        style={{ '--low': placeOf(range[0], span), '--high': placeOf(range[1], span) }}
      >
        <svg role="img" aria-label="Histogram of the pattern" viewBox="0 0 1 1" preserveAspectRatio="none">
          <path d={outlineOf(values, span)} />
        </svg>
        {handle(0)}
        {handle(1)}
      </div>
      <Axis span={span} range={range} invert={channel.invert} />
      <div class="noise-tools">
        <span class="aside" role="status" title="The mean of the texels, and the shares that are clamped to 0 and to 1">
          Mean {mean.toFixed(2)}, {percent(black)} at 0, {percent(white)} at 1
        </span>
        <button
          class="link"
          title="Set the range to the values that occur, with a mean of 0.5"
          disabled={editing.isLocked}
          onClick={() => editing.commit(fittedRange(atOnce(surveySampling(file.value.value, index)), channel))}
        >
          Fit range
        </button>
      </div>
    </div>
  );
}

function placeOf(value: number, [from, to]: Vec2): string {
  return `${(100 * (value - from)) / (to - from)}%`;
}

/** The grey that each value becomes, over a scale. */
function Axis({ span, range, invert }: { span: Vec2; range: Vec2; invert: boolean }): JSX.Element {
  const stops = range.map((value, end) => `${end === Number(invert) ? 'black' : 'white'} ${placeOf(value, span)}`);
  return (
    <div class="noise-axis aside" aria-hidden="true" style={{ '--stops': stops.join() }}>
      {[0, 0.5, 1].map((value) => (
        <span style={{ left: placeOf(value, span) }}>{value}</span>
      ))}
    </div>
  );
}
