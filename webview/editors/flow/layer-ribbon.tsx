import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Vec3 } from '../../../schemas/field';
import { flowLayerNames } from '../../../schemas/flow';
import { clamp } from '../../../schemas/math';
import { layerWeights } from '../../../schemas/paint/flow';
import { arrowSteps, dragValue, leavingSlack, nudge, shareOf } from '../../controls/interaction';
import { formatNumber, roundTo } from '../../controls/number-scale';
import { useActing } from '../form/field-state';
import { labelOf } from '../form/labels';
import type { FlowModel } from './flow-model';

const path = ['layerHeights'];
const step = 0.01;

/** The weight of each layer from the base of the cloud layer to its top, with a handle at each layer's height. */
export function LayerRibbon({ model: { file, layerName } }: { model: FlowModel }): JSX.Element {
  const heights = useActing<Vec3>({ file, path });
  const holder = useRef<HTMLDivElement>(null);
  const editing = file.editingAt<number[]>(path);
  const roomOf = (index: number): [number, number] => [heights[index - 1] ?? 0, heights[index + 1] ?? 1];
  const moved = (index: number, height: number): number[] =>
    heights.with(index, clamp(roundTo(height, step), ...roomOf(index)));

  const dragHeight = (down: PointerEvent, index: number, height: number): void => {
    const box = holder.current?.getBoundingClientRect() ?? new DOMRect();
    const isMoving = leavingSlack(down);
    dragValue(down, editing, (event) => {
      return isMoving(event) ? moved(index, height + shareOf(box, event)[1] - shareOf(box, down)[1]) : undefined;
    });
  };
  return (
    <div class="ribbon" ref={holder} role="group" aria-label="Layer weights by height">
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        {flowLayerNames.map((name, index) => (
          <path class={`${name}${name === layerName.value ? ' current' : ''}`} d={weightPath(heights, index)} />
        ))}
      </svg>
      {flowLayerNames.map((name, index) => {
        const height = heights[index] ?? 0;
        return (
          <div
            class={`height-handle ${name}${name === layerName.value ? ' current' : ''}`}
            style={{ bottom: `${100 * height}%` }}
            role="slider"
            tabIndex={0}
            title={`Where the ${name} layer acts alone, as a share of the cloud layer`}
            aria-label={`${labelOf([name])} layer height`}
            aria-orientation="vertical"
            aria-valuenow={height}
            aria-valuemin={roomOf(index)[0]}
            aria-valuemax={roomOf(index)[1]}
            aria-readonly={editing.isLocked}
            onPointerDown={(down) => {
              layerName.value = name;
              dragHeight(down, index, height);
            }}
            onKeyDown={(event) => {
              const steps = arrowSteps(event);
              if (steps) nudge(event, editing, moved(index, height + step * (steps[0] + steps[1])));
            }}
          >
            {formatNumber(height)}
          </div>
        );
      })}
    </div>
  );
}

/** One layer's band of the ribbon. The bands lie side by side, each as wide as its weight. */
function weightPath(heights: Vec3, index: number): string {
  // Either side of each height, as the weights jump where two heights meet.
  const levels = [0, ...heights.flatMap((height) => [height - 1e-6, height + 1e-6]).sort((a, b) => a - b), 1];
  const edge = (layers: number): string[] =>
    levels.map((level) => {
      const weights = layerWeights(heights, level).slice(0, layers);
      return `${weights.reduce((sum, weight) => sum + weight, 0)} ${1 - level}`;
    });
  return `M${[...edge(index), ...edge(index + 1).reverse()].join('L')}Z`;
}
