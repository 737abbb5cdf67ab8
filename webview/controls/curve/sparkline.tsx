import type { JSX } from 'preact';
import type { Curve } from '../../../schemas/curve';
import { curvePath } from './curve-edits';

/** A small picture of a curve, stretched to the size that CSS gives it. */
export function Sparkline({ curve }: { curve: Curve }): JSX.Element {
  const path = curvePath(curve, 100, 100);
  return (
    <svg class="sparkline" viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
      <path class="area" d={`${path}V100H0Z`} />
      <path class="line" d={path} />
    </svg>
  );
}
