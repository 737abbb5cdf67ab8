/** Whether a key of a profile leaves any cloud. Replaying its strokes is the last resort, as that takes milliseconds. */
import { constantCurve, evaluateCurve } from '../curve';
import { fingerprint } from '../fingerprint';
import { ProfilePainter } from '../paint/profile';
import { lastStrokes, layout, type Strokes } from '../paint/strokes';
import { paintableSurfaces, profileSide, type PaintableSurface, type ProfileKey } from '../profile';
import { Recent } from '../recent';

/** Less than this rounds to 0 in the renderer's 8-bit tables. */
const leastDensity = 0.5 / 255;
/** Well above that. No fade is wider than 1, so a texel this far under its curve has at least this density. */
const clearDensity = 0.02;
const sampledStrokes = 8;
/** With more, probing costs more than replaying the last few. */
const probedStrokes = 200;
const texel = 1 / (profileSide - 1);
const probes = [0, 127, 18, 109, 36, 91, 54, 73].map((index) => index * texel);

const verdicts = new Recent<boolean>(256);

export function hasDensity(key: ProfileKey, surfaces: readonly PaintableSurface[] = paintableSurfaces): boolean {
  const isUntouched = (): boolean => surfaces.some((surface) => hasUntouchedCloud(key, surface));
  if (key.strokes.count <= probedStrokes && isUntouched()) return true;
  const known = fingerprint([key, surfaces]);
  return (
    verdicts.get(known) ??
    verdicts.set(known, showsDensity(lastPaintOf(key), surfaces) || isUntouched() || showsDensity(key, surfaces))
  );
}

/** Tries a few texels for one that the curve fills and that no stroke could have emptied. */
function hasUntouchedCloud(key: ProfileKey, surface: PaintableSurface): boolean {
  const index = paintableSurfaces.indexOf(surface);
  return probes.some((x) => {
    const limit = evaluateCurve(key[`${surface}Curve`], x) - clearDensity;
    return probes.some((y) => y <= limit && !mayBeErased(key.strokes, index, x, y));
  });
}

function mayBeErased({ blocks }: Strokes, surface: number, x: number, y: number): boolean {
  return blocks.some(({ numbers, starts }) =>
    starts.some((start) => {
      const at = (place: number): number => numbers[start + place] ?? NaN;
      if (at(layout.surface) !== surface || at(layout.paint) >= clearDensity) return false;
      const reach = at(layout.radius) + 2 * texel;
      const { bounds } = layout;
      return (
        x >= at(bounds) - reach &&
        y >= at(bounds + 1) - reach &&
        x <= at(bounds + 2) + reach &&
        y <= at(bounds + 3) + reach
      );
    }),
  );
}

/** The last few strokes on empty surfaces. What lies under them can only add to the density that they leave. */
function lastPaintOf(key: ProfileKey): ProfileKey {
  const nothing = constantCurve(0);
  return { ...key, topCurve: nothing, anvilCurve: nothing, strokes: lastStrokes(key.strokes, sampledStrokes) };
}

function showsDensity(key: ProfileKey, surfaces: readonly PaintableSurface[]): boolean {
  const painted = new ProfilePainter().paint(key);
  return surfaces.some((name) => painted[name].some((value) => value >= leastDensity));
}
