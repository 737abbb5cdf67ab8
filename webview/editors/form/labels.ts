import type { Path } from '../../../schemas/edit/intent';

/** Keys are spelled as in code, and the editor's words as in the rest of the product. */
const spellings: Record<string, string> = {
  color: 'colour',
  center: 'centre',
  fibers: 'fibres',
  fov: 'FOV',
  utc: 'UTC',
  worley: 'Worley',
  ev100: 'EV100',
};

/** `['shape', 'windDegrees']` is "Shape wind degrees". Places in lists count from 1. */
export function labelOf(path: Path): string {
  const words = path.flatMap((key) => (typeof key === 'number' ? `${key + 1}` : key.split(/(?=[A-Z])/)));
  const text = words.map((word) => spellings[word.toLowerCase()] ?? word.toLowerCase()).join(' ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function formatDistance(metres: number): string {
  return Math.abs(metres) < 1000 ? `${Math.round(metres)} m` : `${Number((metres / 1000).toFixed(2))} km`;
}
