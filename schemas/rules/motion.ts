import { pathOf, removing, setting, sortingMoves } from '../load/fixes';
import type { Fix } from '../problem';
import { ringEndRange, type Motion, type Ring } from '../preset/motion';
import { tidy, type Flag } from './rule';

export const ringGap = 0.01;
const overlapShare = 0.9;

/** The motion as it acts: ring ends ascend, the last is `radiusScale`, and the overlap fits every ring. */
export function settleMotion(motion: Motion, flag: Flag): Motion {
  if (motion.heightMin >= motion.heightMax) {
    flag(
      'empty-height-band',
      ['motion.heightMin', 'motion.heightMax'],
      `Nothing turns, because "motion.heightMin" (${motion.heightMin}) is not below "motion.heightMax" ` +
        `(${motion.heightMax}). To stop the storm on purpose, set "motion.enabled" to false.`,
    );
  }
  const rings = settleRings(motion, flag);
  return { ...motion, rings, boundaryOverlap: settleOverlap(motion.boundaryOverlap, rings, flag) };
}

/** The key that sets the end of each ring. */
function endPaths(rings: Ring[]): string[] {
  return rings.map((_, index) => (index < rings.length - 1 ? `motion.rings.${index}.end` : 'motion.radiusScale'));
}

function settleRings({ rings, radiusScale }: Motion, flag: Flag): Ring[] {
  const last = rings.length - 1;
  let start = 0;
  return rings.map((ring, index) => {
    const path = `motion.rings.${index}`;
    if (index === last) {
      const message = 'This "end" has no effect: the last ring ends at "motion.radiusScale". Remove it.';
      flag('last-ring-end', [`${path}.end`], message, [], { fixes: [removing(path, 'end')] });
      return { ...ring, end: radiusScale };
    }
    const lowest = tidy(start + ringGap);
    const highest = tidy(ringEndRange[1] - ringGap * (last - 1 - index));
    const end = Math.min(Math.max(ring.end, lowest), highest);
    if (end !== ring.end) {
      const reason =
        ring.end < lowest
          ? `it must be at least ${ringGap} beyond the ring before, which ends at ${start}`
          : `each ring outside it needs a width of ${ringGap}`;
      const message = `"${path}.end" is ${ring.end} and acts as ${end}: ${reason}.`;
      flag('ring-order', [`${path}.end`, path, 'motion.rings'], message, endPaths(rings).slice(0, index), {
        actsAs: end,
        fixes: [...orderingFix(rings), setting(`${path}.end`, end)],
      });
    }
    start = end;
    return { ...ring, end };
  });
}

/** Sorts the rings by their ends, if they are not in order. The last has no end, and stays. */
function orderingFix(rings: Ring[]): Fix[] {
  const ends = rings.slice(0, -1).map(({ end }) => end);
  const moves = sortingMoves('motion.rings', ends);
  // An end that is left out comes from the ring's place in the list, so it is written before the ring moves.
  const pins = ends.map(
    (value, index) => ({ op: 'set', path: pathOf(`motion.rings.${index}.end`), value, ifAbsent: true }) as const,
  );
  return moves.length > 0 ? [{ title: 'Put the rings in order', intent: [...pins, ...moves] }] : [];
}

function settleOverlap(overlap: number, rings: Ring[], flag: Flag): number {
  // A `radiusScale` inside the other rings leaves no last ring for the overlap to fit in.
  const widths = rings.map(({ end }, index) => tidy(end - (rings[index - 1]?.end ?? 0)));
  const narrowest = Math.min(...widths.filter((width) => width > 0));
  const widest = tidy(narrowest * overlapShare);
  if (overlap <= widest) return overlap;
  const index = widths.indexOf(narrowest);
  flag(
    'clamped',
    ['motion.boundaryOverlap'],
    `"motion.boundaryOverlap" is ${overlap} and acts as ${widest}, ` +
      `which is ${overlapShare * 100}% of the narrowest ring (${narrowest}).`,
    [...endPaths(rings).slice(Math.max(0, index - 1), index + 1), 'motion.rings'],
    { actsAs: widest, fixes: [setting('motion.boundaryOverlap', widest)] },
  );
  return widest;
}
