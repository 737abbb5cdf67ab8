import { fingerprint } from '../../schemas/fingerprint';
import { Recent } from '../../schemas/recent';
import type { Scene } from '../../schemas/scene';
import type { TerrainSettings } from '../../schemas/scene/terrain';
import { heightIn, measured, type HeightField } from './terrain-field';
import { hillsOf } from './terrain-hills';
import { reliefOf } from './terrain-image';

export type { HeightField };

export interface Terrain {
  /** Metres above Z = 0, or undefined where there is no ground. */
  heightAt(east: number, north: number): number | undefined;
}

/** Flat ground has no `field`. */
export type SceneTerrain = Terrain & { field?: HeightField };

const flatGround: Terrain = { heightAt: () => 0 };

/** Weighed in samples: two of the largest images, or 32 sets of hills. */
const byContent = new Recent<Required<SceneTerrain>>(2 * 2048 ** 2, ({ field }) => field.heights.length);
const bySettings = new WeakMap<TerrainSettings, SceneTerrain>();

/** The same object for settings that give the same heights. */
export function terrainOf({ terrain: settings }: Pick<Scene, 'terrain'>): SceneTerrain {
  const terrain = bySettings.get(settings) ?? build(settings);
  bySettings.set(settings, terrain);
  return terrain;
}

function build({ hills, hillShare, seed, image, size, center, heightRange }: TerrainSettings): SceneTerrain {
  if (!image && hills * hillShare === 0) return flatGround;
  const key = fingerprint(image ? [image, size, center, heightRange] : [hills, hillShare, seed]);
  const known = byContent.get(key);
  if (known) return known;
  const field = measured(key, image ? reliefOf(image, size, center, heightRange) : hillsOf(hills, hillShare, seed));
  return byContent.set(key, { field, heightAt: (east, north) => heightIn(field, east, north) });
}
