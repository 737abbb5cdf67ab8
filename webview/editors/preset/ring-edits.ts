/** Changes to the list of rings. */
import type { Intent, Step } from '../../../schemas/edit/intent';
import type { ListField, Range } from '../../../schemas/field';
import { motion, ringEndRange, type Ring } from '../../../schemas/preset/motion';
import { ringGap } from '../../../schemas/rules/motion';
import { tidy } from '../../../schemas/rules/rule';
import { roundTo } from '../../controls/number-scale';
import { pinned } from '../form/list-edits';

export const ringsPath = ['motion', 'rings'] as const;

/** Between its neighbours, so that an end moved past one is pushed back and the neighbour stays. */
export function endRange(rings: Ring[], index: number): Range {
  const next = index + 2 < rings.length ? rings[index + 1] : undefined;
  return [tidy((rings[index - 1]?.end ?? 0) + ringGap), next ? tidy(next.end - ringGap) : ringEndRange[1]];
}

/** The last ring has no end to write. */
function pinnedRings(rings: Ring[], from: number): Step[] {
  const steps = pinned({ field: motion.fields.rings as ListField, path: ringsPath, items: rings }, from);
  return steps.filter(({ path }) => path.at(-1) !== 'end' || path.at(-2) !== rings.length - 1);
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
    ...pinnedRings(rings, index),
    { op: 'insert', path: ringsPath, index, value: { ...ring, end: roundTo(middle, ringGap) } },
  ];
}

/** The ring outside it takes its room, or for the last ring the one inside. */
export function removeRing(rings: Ring[], index: number): Intent {
  const steps: Step[] = [...pinnedRings(rings, index + 1), { op: 'remove', path: [...ringsPath, index] }];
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
