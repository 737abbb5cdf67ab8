/** What is worth knowing about a value and takes a sum to find. A kind that has no entry here has no such hints. */
import { anvilRadius } from '../../engine/runtime/anvil';
import { bearingOf } from '../../engine/runtime/math';
import { ringRates } from '../../engine/runtime/rings';
import type { AssetKindName } from '../../schemas/kinds';
import type { Preset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';

/** By dotted path, with `*` for a place in a list. Each is given the asset as it acts, and that place. */
type Derivations<Value> = Record<string, (asset: Value, index: number) => string | undefined>;

const rounded = (value: number): number => Number(value.toPrecision(3));
const kilometres = (metres: number): string => `${rounded(metres / 1000)} km`;
const anvilHint = (preset: Preset): string => `anvil radius ${kilometres(anvilRadius(preset))}`;

function compassPoint(bearing: number): string {
  const points = ['north', 'north-east', 'east', 'south-east', 'south', 'south-west', 'west', 'north-west'];
  return points.at(Math.round(bearing / 45) % points.length) ?? '';
}

const preset: Derivations<Preset> = {
  'shape.radius': anvilHint,
  'anvil.coverage': anvilHint,
  'shape.windDegrees': ({ shape }) => compassPoint(shape.windDegrees),
  'motion.rings.*.end': (asset, index) => kilometres((asset.motion.rings[index]?.end ?? 0) * anvilRadius(asset)),
  'motion.rings.*.speed'(asset, index) {
    const seconds = (2 * Math.PI) / Math.abs(ringRates(asset)[index] ?? 0);
    return Number.isFinite(seconds) ? `${rounded(seconds)} s per turn` : 'stands still';
  },
};

const scene: Derivations<Scene> = {
  'storms.*.velocity'({ storms }, index) {
    const [east, north] = storms[index]?.velocity ?? [0, 0];
    const speed = Math.hypot(east, north);
    if (speed === 0) return undefined;
    return `${rounded(speed * 3.6)} km/h ${compassPoint(bearingOf(east, north))}`;
  },
};

export const derivations = { preset, scene } as Partial<Record<AssetKindName, Derivations<unknown>>>;
