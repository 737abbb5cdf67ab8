/** Storms, scenes and cameras drawn from a seed, so that the benchmarks time what nothing was tuned to. */
import type { Camera } from '../../engine/runtime/camera';
import { draw } from '../../engine/runtime/random';
import type { Vec3 } from '../../schemas/field';
import { strokeFile } from './stroke-files.mjs';

export const viewNames = ['far', 'under', 'inside', 'above'] as const;
export type ViewName = (typeof viewNames)[number];
export type Files = Record<string, string>;

export const sceneFile = 'a.storm-scene.json';

function drawsOf(seed: number): (low: number, high: number) => number {
  let index = 0;
  return (low, high) => low + (high - low) * draw(seed, index++);
}

export function generatedPreset(seed: number) {
  const between = drawsOf(seed);
  const part = (chance = 0.85) => ({ strength: between(0, 1) < chance ? between(0.5, 1) : 0 });
  return {
    seed,
    shape: { radius: between(5000, 9500), windDegrees: between(0, 360), clockwise: between(0, 1) < 0.3 },
    anvil: { coverage: between(0.6, 1), depth: between(0.5, 1), twistDegrees: between(-30, 30) },
    density: { amount: between(0.035, 0.08), erosion: between(0.7, 1) },
    structure: {
      tilt: { ...part(), degrees: between(10, 40) },
      anvilPlume: { ...part(1), length: between(5, 12), spread: between(2, 5) },
      overshoot: part(),
      striations: { ...part(), plates: Math.round(between(3, 8)) },
      wallCloud: part(),
      funnel: part(0.4),
      rainCore: { ...part(), radius: between(0.5, 1.2) },
      mammatus: { ...part(), size: between(400, 1000) },
      flankingLine: { ...part(), degrees: between(-60, 60) },
    },
  };
}

export interface Changes {
  preset?: object;
  weather?: object;
  scene?: object;
  files?: Files;
}

/** A scene near its limits. */
export const crowded = {
  label: '8 storms, 4,096 cues, 10,000 strokes, 100,000 clouds',
  preset: { flow: 'a.storm-flow.json' },
  files: { 'a.storm-flow.json': strokeFile('flow', 10_000, { lists: 3 }) },
  scene: {
    storms: Array.from({ length: 8 }, (_, index) => ({ preset: 'a.storm.json', position: [20_000 * index, 0] })),
    cues: Array.from({ length: 4096 }, (_, time) => ({ time, action: 'resumeMotion' })),
    clouds: { field: { count: 100_000 } },
  },
};

/** A storm under a broken deck, with a camera for each view. The storm, the deck and the sun all move. */
export function generatedFiles(seed: number, changes: Changes = {}): Files {
  const between = drawsOf(~seed);
  const preset = generatedPreset(seed);
  const { radius } = preset.shape;
  const layer = { bottom: between(800, 1600), height: between(10_000, 14_000) };
  const camera = (distance: number, altitude: number, targetAltitude: number, fovDegrees: number): Camera => {
    const bearing = between(0, 2 * Math.PI);
    const position: Vec3 = [distance * Math.cos(bearing), distance * Math.sin(bearing), altitude];
    return { position, target: [0, 0, targetAltitude], fovDegrees };
  };
  const cameras: Record<ViewName, Camera> = {
    far: camera(between(35_000, 60_000), between(10, 200), 0.6 * layer.height, between(32, 45)),
    under: camera(between(0.4, 0.7) * radius, between(5, 100), layer.bottom, between(55, 75)),
    inside: camera(between(0.3, 0.6) * radius, between(0.4, 0.85) * layer.height, 0.6 * layer.height, 70),
    above: camera(between(20_000, 35_000), between(22_000, 35_000), 0.7 * layer.height, between(45, 60)),
  };
  const assets = {
    'base.storm.json': preset,
    'a.storm.json': { extends: 'base.storm.json', ...changes.preset },
    'a.storm-weather.json': { extends: 'builtin:fair', clouds: { coverage: between(0.15, 0.45) }, ...changes.weather },
    [sceneFile]: {
      layer,
      storms: [{ preset: 'a.storm.json', velocity: [between(-15, 15), between(-15, 15)] }],
      clock: { hour: between(8, 17.5), hoursPerSecond: 0.002 },
      weather: [{ preset: 'a.storm-weather.json' }],
      cameras: viewNames.map((name) => ({ name, ...cameras[name] })),
      ...changes.scene,
    },
  };
  const texts = Object.entries(assets).map(([name, asset]) => [name, JSON.stringify(asset)]);
  return { ...Object.fromEntries(texts), ...changes.files };
}
