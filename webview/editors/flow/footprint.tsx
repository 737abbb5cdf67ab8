import type { JSX } from 'preact';
import { anvilEllipse, anvilRadius, hasAnvil } from '../../../engine/runtime/anvil';
import { steered, steersAnvil } from '../../../engine/runtime/steering';
import { defaultPreset } from '../../../schemas/preset';
import { roundTo } from '../../controls/number-scale';
import { useSame } from '../form/field-state';
import type { FlowModel } from './flow-model';

interface Outline {
  name: string;
  kilometres: number;
  /** Half the side of a layer. */
  reach: number;
  ellipse?: ReturnType<typeof anvilEllipse>;
  bearing: number;
  isSteered: boolean;
}

/** The body and the anvil from above, in body radii. The anvil turns as the upper layer steers it. */
function useOutline({ file }: FlowModel): Outline {
  return useSame('', () => {
    const { name, shape, anvil } = file.snapshot.value.storm ?? { ...defaultPreset, name: 'Default storm' };
    const preset = steered({ ...defaultPreset, shape, anvil, flow: file.value.value });
    return {
      name,
      kilometres: roundTo((2 * anvilRadius(preset)) / 1000, 0.1),
      reach: 1 + anvil.coverage,
      ellipse: hasAnvil(preset) ? anvilEllipse(preset) : undefined,
      bearing: Math.round(preset.shape.windDegrees) % 360,
      isSteered: steersAnvil(preset.flow),
    };
  });
}

export function FootprintLegend({ model }: { model: FlowModel }): JSX.Element {
  const { name, kilometres, ellipse, bearing, isSteered } = useOutline(model);
  return (
    <div class="axis-across">
      <span>
        {name}, {kilometres} km across
      </span>
      {ellipse && (
        <span>
          Anvil {isSteered ? 'steered ' : ''}to {bearing}°
        </span>
      )}
    </div>
  );
}

export function Footprint({ model }: { model: FlowModel }): JSX.Element {
  const { reach, ellipse, bearing } = useOutline(model);
  return (
    <>
      <svg class="footprint" viewBox={`${-reach} ${-reach} ${2 * reach} ${2 * reach}`} aria-hidden="true">
        <circle r={1} />
        <path d="M-0.05 0H0.05M0 -0.05V0.05" />
        {ellipse && (
          <g transform={`rotate(${bearing - 90})`}>
            <ellipse cx={ellipse.center} rx={ellipse.axes[0]} ry={ellipse.axes[1]} />
            <path class="downwind" d={`M${reach} 0l-0.11 -0.06v0.12Z`} />
          </g>
        )}
      </svg>
      <span class="footprint-name" style={{ top: `${50 - 50 / reach}%` }} aria-hidden="true">
        Body
      </span>
    </>
  );
}
