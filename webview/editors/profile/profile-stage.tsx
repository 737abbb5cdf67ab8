import type { JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import type { PaintableSurface } from '../../../schemas/profile';
import { curvePath, moveKeys } from '../../controls/curve/curve-edits';
import { dragValue, leavingSlack } from '../../controls/interaction';
import { editingCurve, useSame } from '../form/field-state';
import { labelOf } from '../form/labels';
import { Axis } from '../paint/axis';
import { brushAt, PaintSurface } from '../paint/paint-surface';
import { Raster } from '../paint/raster';
import { densityAt, drawSurface } from './density';
import type { ProfileModel, SurfaceName } from './profile-model';

interface Axes {
  across: [left: string, name: string, right: string];
  up: [top: string, name: string, bottom: string];
}

const radial: Axes['across'] = ['Edge', 'Profile coordinate', 'Centre'];
const axes: Record<SurfaceName, Axes> = {
  top: { across: radial, up: ['1', 'Local height', '0'] },
  bottom: { across: ['Firm', 'Bottom softness', 'Ragged'], up: ['1', 'Local height', '0'] },
  anvil: { across: radial, up: ['0', 'Depth below the top', '1'] },
};

export function ProfileStage({ model }: { model: ProfileModel }): JSX.Element {
  const name = model.surface.value;
  const isDownward = name === 'anvil';
  const label = `${labelOf([name])} surface`;
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => drawSurface(context, model.surfaces.value[name], isDownward),
    [model, name],
  );
  const painting = name === 'bottom' ? undefined : model;
  // Paint goes on the selected key, so that key must be what is shown.
  const stop = (): void => void (painting && model.transport.run('stopProfile'));
  return (
    <div class="easel" role="tabpanel" aria-label={label}>
      <div
        class="plot profile-plot"
        onPointerDownCapture={stop}
        onKeyDownCapture={({ key }) => (key === 'Enter' || key === ' ') && stop()}
      >
        <Axis class="axis-up" words={axes[name].up} />
        <PaintSurface label={label} painting={painting} tip={model.tip} isDownward={isDownward}>
          <Raster label={`Density of the ${name} surface`} draw={draw} />
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <path class="graticule" d="M25 0V100M50 0V100M75 0V100M0 25H100M0 50H100M0 75H100" />
          </svg>
          <Caption model={model} />
        </PaintSurface>
        {name !== 'bottom' && <CurveLine model={model} name={name} />}
        <Axis class="axis-across" words={axes[name].across} />
      </div>
    </div>
  );
}

/** The curve that bounds the surface, with keys that can be dragged. The panel's curve editor does the rest. */
function CurveLine({
  model: { file, key, transport },
  name,
}: {
  model: ProfileModel;
  name: PaintableSurface;
}): JSX.Element | null {
  const curve = useSame(name, () => key.value[`${name}Curve`]);
  const editing = editingCurve({ file, path: ['keys', transport.selected.value, `${name}Curve`] });
  const upward = name === 'anvil' ? -1 : 1;
  if (transport.mode.value !== 'stopped') return null;
  const dragKey = (down: PointerEvent, index: number): void => {
    const box = ((down.currentTarget as Element).parentElement ?? document.body).getBoundingClientRect();
    const isMoving = leavingSlack(down);
    dragValue(down, editing, (event) => {
      const [right, up] = [event.clientX - down.clientX, down.clientY - event.clientY];
      return isMoving(event) ? moveKeys(curve, [index], right / box.width, (upward * up) / box.height) : undefined;
    });
  };
  return (
    <div class={`curve-overlay ${name}`} aria-hidden="true">
      <svg viewBox="0 0 100 100" preserveAspectRatio="none">
        <path d={curvePath(curve, 100, 100)} />
      </svg>
      {!editing.isLocked &&
        curve.map(([x, y], index) => (
          <div style={{ left: `${100 * x}%`, bottom: `${100 * y}%` }} onPointerDown={(down) => dragKey(down, index)} />
        ))}
    </div>
  );
}

function Caption({ model }: { model: ProfileModel }): JSX.Element | null {
  const text = useSame('', () => {
    const { transport, from, to, blend, selected } = model.transport.state.value;
    if (transport === 'stopped')
      return model.surface.value === 'bottom' ? 'Made from the bottom fade. It takes no paint.' : '';
    const shown = blend === 0 ? `Key ${from + 1}` : `Keys ${from + 1} and ${to + 1}, blended`;
    return model.surface.value === 'bottom' ? shown : `${shown}. Painting goes back to key ${selected + 1}.`;
  });
  return text ? <p class="caption">{text}</p> : null;
}

export function ProfileReadout({ model }: { model: ProfileModel }): JSX.Element | null {
  if (!brushAt.value) return null;
  const [x, y] = brushAt.value;
  const density = densityAt(model.surfaces.value[model.surface.value], x, y);
  return <>{`x ${x.toFixed(2)}  y ${y.toFixed(2)}  density ${density.toFixed(2)}`}</>;
}
