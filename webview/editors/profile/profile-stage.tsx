import type { JSX } from 'preact';
import { useCallback } from 'preact/hooks';
import { curvePath } from '../../controls/curve/curve-edits';
import { useSame } from '../form/field-state';
import { labelOf } from '../form/labels';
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
        class="plot"
        onPointerDownCapture={stop}
        onKeyDownCapture={({ key }) => (key === 'Enter' || key === ' ') && stop()}
      >
        <Axis class="axis-up" words={axes[name].up} />
        <PaintSurface label={label} painting={painting} tip={model.tip} isDownward={isDownward}>
          <Raster label={`Density of the ${name} surface`} draw={draw} />
          <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
            <path class="graticule" d="M25 0V100M50 0V100M75 0V100M0 25H100M0 50H100M0 75H100" />
            {name !== 'bottom' && <CurveLine model={model} name={name} />}
          </svg>
          <Caption model={model} />
        </PaintSurface>
        <Axis class="axis-across" words={axes[name].across} />
      </div>
    </div>
  );
}

function Axis({ words, ...rest }: { class: string; words: string[] }): JSX.Element {
  return (
    <div {...rest} aria-hidden="true">
      {words.map((word) => (
        <span>{word}</span>
      ))}
    </div>
  );
}

function CurveLine({ model, name }: { model: ProfileModel; name: 'top' | 'anvil' }): JSX.Element | null {
  const curve = useSame(name, () => model.key.value[`${name}Curve`]);
  if (model.transport.mode.value !== 'stopped') return null;
  const flip = name === 'anvil' ? 'matrix(1 0 0 -1 0 100)' : undefined;
  return <path class="profile-curve" d={curvePath(curve, 100, 100)} transform={flip} />;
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
