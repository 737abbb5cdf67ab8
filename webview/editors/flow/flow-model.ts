/** What the parts of the flow map editor share. */
import { computed } from '@preact/signals';
import { bearingOf } from '../../../engine/runtime/math';
import type { Intent } from '../../../schemas/edit/intent';
import type { Vec3 } from '../../../schemas/field';
import { flowLayerNames, flowStroke, type FlowLayerName, type FlowMap } from '../../../schemas/flow';
import { clamp } from '../../../schemas/math';
import { FlowPainter, flowVelocity, type FlowTexels } from '../../../schemas/paint/flow';
import type { Point } from '../../../schemas/paint/strokes';
import { paintOverLimit } from '../../../schemas/rules/paint';
import { BrushState } from '../paint/brush';
import type { Painting } from '../paint/stroking';
import type { EditorDocument } from '../shell/editor-document';
import { viewState } from '../shell/view-state';

export type FlowView = 'color' | 'arrows' | 'animated';

/** A canvas in a tab has about this many pixels across, and finer paint would only slow the brush. */
const finestShown = 512;

export interface Wind extends FlowTexels {
  side: number;
}

export class FlowModel implements Painting<FlowMap> {
  readonly layerName = viewState<FlowLayerName>('layer', 'lower');
  readonly view = viewState<FlowView>('view', 'arrows');
  readonly brush = new BrushState(flowStroke, {
    drag: ['strength', 'opacity', 'vertical'],
    fixed: ['opacity', 'rgba'],
    erase: ['opacity'],
  });
  readonly tip = computed(() => ({
    radius: this.brush.setting('radius').value,
    isHard: false,
    isEraser: this.brush.setting('mode').value === 'erase',
  }));
  readonly layer = computed(() => this.file.value.value.layers[this.layerName.value]);
  private readonly side = computed(() => Math.min(this.file.value.value.resolution, finestShown));
  readonly wind = computed((): Wind => {
    const side = this.side.value;
    return { ...this.painters[this.layerName.value].paint(this.layer.value, side), side };
  });
  private readonly painters = { lower: new FlowPainter(), middle: new FlowPainter(), upper: new FlowPainter() };

  constructor(readonly file: EditorDocument<FlowMap>) {}

  intentOf(points: Point[], isErasing: boolean): Intent | undefined {
    const value = this.brush.written(points, isErasing);
    const hasNoDirection = points.length === 1 && value.mode === undefined && value.vertical === undefined;
    return hasNoDirection ? undefined : { op: 'insert', path: ['layers', this.layerName.peek(), 'strokes'], value };
  }

  excessOf({ layers, resolution }: FlowMap): string | undefined {
    return paintOverLimit(
      flowLayerNames.map((name) => layers[name].strokes),
      resolution,
    );
  }
}

/** The velocity of the texel that a place on the layer falls in. */
export function windAt({ texels, side }: Wind, x: number, y: number, out: Vec3): Vec3 {
  const [column, row] = [clamp(Math.floor(x * side), 0, side - 1), clamp(Math.floor(y * side), 0, side - 1)];
  return flowVelocity(texels, row * side + column, out);
}

export function describeWind([east, north, up]: Vec3): string {
  const speed = Math.hypot(east, north, up);
  const bearing = Math.round(bearingOf(east, north)) % 360;
  const parts = [
    speed < 0.005 ? 'still' : `speed ${speed.toFixed(2)}`,
    Math.hypot(east, north) >= 0.005 && ` to ${bearing}°`,
    Math.abs(up) >= 0.005 && `, ${up > 0 ? 'up' : 'down'} ${Math.abs(up).toFixed(2)}`,
  ];
  return parts.filter(Boolean).join('');
}
