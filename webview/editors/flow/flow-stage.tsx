import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import { isPainted } from '../../../schemas/paint/flow';
import { Drawing } from '../../controls/drawing';
import type { Size } from '../../controls/size';
import { useSame } from '../form/field-state';
import { labelOf } from '../form/labels';
import { Axis } from '../paint/axis';
import { useFrames } from '../paint/frames';
import { brushAt, PaintSurface } from '../paint/paint-surface';
import { Raster } from '../paint/raster';
import { describeWind, windAt, type FlowModel } from './flow-model';
import { Footprint, FootprintLegend } from './footprint';
import { LayerRibbon } from './layer-ribbon';
import { drawArrows, drawStreaks, rawColors } from './wind-pictures';

export function FlowStage({ model }: { model: FlowModel }): JSX.Element {
  const view = model.view.value;
  const label = `${labelOf([model.layerName.value])} layer`;
  const hasPaint = useSame('', () => isPainted(model.layer.value));
  const isEnabled = useSame('', () => model.file.value.value.enabled);
  const colors = useMemo(() => {
    const draw = rawColors();
    return (context: CanvasRenderingContext2D) => draw(context, model.wind.value);
  }, [model]);
  const arrows = useCallback(
    (context: CanvasRenderingContext2D, size: Size) => drawArrows(context, size, model.wind.value),
    [model],
  );
  const caption = !isEnabled
    ? 'The flow map is not enabled, so it moves nothing.'
    : hasPaint
      ? ''
      : 'Drag to paint a wind.';
  return (
    <div class="easel" role="tabpanel" aria-label={label}>
      <div class={`plot flow-plot ${view}-view`}>
        <Axis class="axis-up" words={['', 'Layer weights by height', '']} />
        <LayerRibbon model={model} />
        <PaintSurface label={label} painting={model} tip={model.tip}>
          <Raster label="Direction as colour, and speed as opacity" draw={colors} />
          <Footprint model={model} />
          {view === 'arrows' && <Drawing label="Arrows along the wind" draw={arrows} />}
          {view === 'animated' && hasPaint && <Streaks model={model} />}
          {['N', 'E', 'S', 'W'].map((point) => (
            <span class={`compass-point ${point}`} aria-hidden="true">
              {point}
            </span>
          ))}
          {caption && <p class="caption">{caption}</p>}
        </PaintSurface>
        <FootprintLegend model={model} />
      </div>
    </div>
  );
}

function Streaks({ model }: { model: FlowModel }): JSX.Element {
  const seconds = useSignal(0);
  useFrames(model.file, true, (passed) => (seconds.value += passed));
  const draw = useCallback(
    (context: CanvasRenderingContext2D, size: Size) => drawStreaks(context, size, model.wind.peek(), seconds.value),
    [model],
  );
  return <Drawing label="Streaks that drift with the wind" draw={draw} />;
}

export function FlowReadout({ model }: { model: FlowModel }): JSX.Element | null {
  if (!brushAt.value) return null;
  const [x, y] = brushAt.value;
  return <>{`x ${x.toFixed(2)}  y ${y.toFixed(2)}  ${describeWind(windAt(model.wind.value, x, y, [0, 0, 0]))}`}</>;
}
