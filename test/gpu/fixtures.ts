/** Scenes for tests. Every value that a test relies on is set here, so that none follows the default look. */
import assert from 'node:assert/strict';
import { defaultPreset } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { load, sceneFile } from '../unit/memory-assets';

/** Part of an asset, as it is written in a file. */
export type Json = Record<string, unknown>;

/** A solid tower 10 km wide, with no anvil, structure, inner light or lightning, whose noise turns as one piece at 1° a second. */
export const plainPreset: Json = {
  seed: 1,
  shape: {
    radius: 5000,
    resolution: 512,
    envelopeWidth: 0.25,
    envelopeFalloff: 1,
    clockwise: false,
    windDegrees: 90,
    coordinateScale: 1,
  },
  anvil: { strength: 0, coverage: 1, depth: 1, twistDegrees: 0, twistStart: 0.35 },
  density: { amount: 0.05, gamma: 1, erosion: 1 },
  curves: { bodyCoverage: 1, anvilFill: 1, bottomSoftness: 0.2, profileCoordinate: 1, layerBottom: 0, layerTop: 1 },
  motion: {
    enabled: true,
    strength: 1,
    timeScale: 1,
    rings: [{ speed: 1, skew: 0 }],
    boundaryOverlap: 0,
    transition: 'resultBlend',
    radiusScale: 2,
    radialFeather: 0,
    heightMin: 0,
    heightMax: 1,
    heightFeather: 0.001,
    carrierMultiplier: 1,
    erosionMultiplier: 1,
    curlMultiplier: 1,
    shearGain: 0,
  },
  lighting: {
    baseColor: [1, 1, 1],
    undersideVisibility: 0,
    brimColor: [1, 1, 1],
    brimIntensity: 0,
    glow: { intensity: 0, color: [1, 1, 1], center: [0, 0, 0.5], extent: [0.3, 0.3, 0.15] },
  },
  lightning: {
    enabled: false,
    duration: 1,
    repeatDelay: [100, 100],
    pulse: 1,
    flash: {
      center: [0, 0, 0.5],
      extent: [0.4, 0.4, 0.2],
      haloExtent: [1, 1, 0.5],
      ...Object.fromEntries(['core', 'body', 'halo'].map((part) => [part, { color: [1, 1, 1], intensity: 1 }])),
    },
    strikeTimes: [],
    strikeProbability: 1,
    strikeRadius: [0, 0],
    strikeTilt: 0,
  },
  formation: { createSeconds: 10, dissolveSeconds: 10 },
  structure: Object.fromEntries(Object.keys(defaultPreset.structure).map((name) => [name, { strength: 0 }])),
};

/** No fog, no moon, and no deck to speak of. */
export const plainWeather: Json = {
  moon: { intensity: 0 },
  fog: { density: 0 },
  clouds: { coverage: 0, type: 1, altitude: 1600, thickness: 1500, density: 0.04, wind: [0, 0], stormClearing: 0 },
  shadow: { sunThrough: 0 },
};

/** Cloud from 1 to 11 km, at noon, over an empty plain. */
export const plainSetting: Json = {
  layer: { bottom: 1000, height: 10_000 },
  clock: { hour: 12 },
  weather: [{ preset: {} }],
  terrain: { farms: false },
  exposure: { mode: 'auto', bias: 0 },
};

export interface Placed extends Json {
  /** Changes to the plain preset, each on top of the one before, unless the first `extends` another. */
  // A `profile` or `flow` in one may be the asset itself in place of a reference.
  changes?: Json[];
}

/** A scene of several storms, loaded as files are. */
export async function stormsScene(storms: Placed[], setting: Json = {}, files: Json = {}): Promise<Scene> {
  const presets: Json = { ...files, '/plain.storm.json': plainPreset };
  const placements = storms.map(({ changes = [], ...placement }, index) => {
    let preset = 'plain.storm.json';
    changes.forEach((change, step) => {
      const name = `${index}-${step}.storm.json`;
      presets[`/${name}`] = { extends: preset, ...change };
      for (const kind of ['profile', 'flow'].filter((key) => typeof change[key] === 'object')) {
        const file = `${index}-${step}.storm-${kind}.json`;
        presets[`/${file}`] = change[kind];
        presets[`/${name}`] = { ...(presets[`/${name}`] as Json), [kind]: file };
      }
      preset = name;
    });
    return { ...placement, preset };
  });
  // A weather is a reference, or changes to the plain weather.
  presets['/plain.storm-weather.json'] = plainWeather;
  const weather = ((setting.weather ?? plainSetting.weather) as Json[]).map((entry, index) => {
    if (typeof entry.preset === 'string') return entry;
    presets[`/${index}.storm-weather.json`] = { extends: 'plain.storm-weather.json', ...(entry.preset as Json) };
    return { ...entry, preset: `${index}.storm-weather.json` };
  });
  const { scene, problems } = await load({
    [sceneFile]: { ...plainSetting, ...setting, weather, storms: placements },
    ...presets,
  });
  assert.ok(scene, JSON.stringify(problems.filter(({ severity }) => severity === 'error')));
  return scene;
}

/** The plain storm with these changes, at the origin. */
export function plainScene(changes: Json | Json[] = [], setting: Json = {}): Promise<Scene> {
  return stormsScene([{ changes: [changes].flat() }], setting);
}

/** The storm as it ships, for what must hold whatever that looks like. */
export const shippedPreset: Json = { extends: 'builtin:default', lightning: { enabled: false } };

export const withAnvil: Json = { anvil: { strength: 1 } };
export const anvilAlone: Json = { ...withAnvil, curves: { bodyCoverage: 0 } };
export const night: Json = { clock: { hour: 0 } };
