/** Changes to the list of rings. A key that a ring leaves out depends on its place, so those that shift are written first. */
import type { Intent, Step } from '../../../schemas/edit/intent';
import type { Range } from '../../../schemas/field';
import { ringEndRange, type Ring } from '../../../schemas/preset/motion';
import { ringGap } from '../../../schemas/rules/motion';
import { tidy } from '../../../schemas/rules/rule';
import { roundTo } from '../../controls/number-scale';

export const ringsPath = ['motion', 'rings'] as const;

/** Between its neighbours, so that an end moved past one is pushed back and the neighbour stays. */
export function endRange(rings: Ring[], index: number): Range {
  const next = index + 2 < rings.length ? rings[index + 1] : undefined;
  return [tidy((rings[index - 1]?.end ?? 0) + ringGap), next ? tidy(next.end - ringGap) : ringEndRange[1]];
}

function pinned(rings: Ring[], from: number): Step[] {
  return rings.flatMap((ring, index) =>
    Object.entries(ring)
      .filter(([key]) => index >= from && (key !== 'end' || index < rings.length - 1))
      .map(([key, value]): Step => ({ op: 'set', path: [...ringsPath, index, key], value, ifAbsent: true })),
  );
}

/** Splits the widest ring in two of the same speed. */
export function addRing(rings: Ring[]): Intent {
  const spans = rings.map((ring, index) => {
    const start = rings[index - 1]?.end ?? 0;
    const end = index === rings.length - 1 ? 1 : ring.end;
    return { ring, index, middle: (start + end) / 2, width: end - start };
  });
  const { ring, index, middle } = spans.reduce((a, b) => (b.width >= a.width ? b : a));
  return [
    ...pinned(rings, index),
    { op: 'insert', path: ringsPath, index, value: { ...ring, end: roundTo(middle, ringGap) } },
  ];
}

/** The ring outside it takes its room, or for the last ring the one inside. */
export function removeRing(rings: Ring[], index: number): Intent {
  const steps: Step[] = [...pinned(rings, index + 1), { op: 'remove', path: [...ringsPath, index] }];
  return index < rings.length - 1 ? steps : [...steps, { op: 'remove', path: [...ringsPath, index - 1, 'end'] }];
}

/** `rate` is in radians per second. */
export function describeTurn(rate: number): string {
  const seconds = (2 * Math.PI) / Math.abs(rate);
  if (!Number.isFinite(seconds)) return 'still';
  const [amount, unit] =
    seconds < 600 ? [seconds, 's'] : seconds < 7200 ? [seconds / 60, 'min'] : [seconds / 3600, 'h'];
  return `${Number(amount.toPrecision(3))} ${unit}`;
}
