import { limits } from '../limits';
import { paintedArea, type Strokes } from '../paint/strokes';
import type { Flag } from './rule';

/** Why the strokes of one asset are too much to replay on surfaces of this side, if they are. */
export function paintOverLimit(lists: Strokes[], side: number): string | undefined {
  const count = lists.reduce((sum, strokes) => sum + strokes.count, 0);
  if (count > limits.strokes) return `This asset has ${count} strokes. The limit is ${limits.strokes}.`;
  const texels = lists.reduce((sum, strokes) => sum + paintedArea(strokes), 0) * side ** 2;
  if (texels <= limits.paintedTexels) return undefined;
  return (
    `At ${side} × ${side}, the strokes pass over ${Math.ceil(texels / 1e8) / 10} billion texels. ` +
    `The limit is ${limits.paintedTexels / 1e9} billion.`
  );
}

/** `lists` holds the strokes by their paths. Returns whether they may be replayed. */
export function checkPaint(lists: [string, Strokes][], side: number, flag: Flag): boolean {
  const excess = paintOverLimit(
    lists.map(([, strokes]) => strokes),
    side,
  );
  const largestFirst = lists.toSorted(([, a], [, b]) => b.count - a.count).map(([path]) => path);
  if (excess) flag('limit', largestFirst, excess, ['resolution']);
  return !excess;
}
