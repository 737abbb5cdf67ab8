import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { loadScene } from '../../cli/load-scene';
import { cameraAxes } from '../../engine/renderer/lens';
import type { CloudKind } from '../../engine/runtime/queries/region';
import { draw } from '../../engine/runtime/random';
import { Runtime } from '../../engine/runtime/runtime';
import { uprightBox } from '../../engine/runtime/storm-extent';
import { stormParts } from '../../engine/runtime/structure';
import type { Vec3 } from '../../schemas/field';
import { presetFields } from '../../schemas/preset';
import type { Scene } from '../../schemas/scene';
import { valuesOf, withinRange } from '../unit/asset-arbitraries';
import { drawnAt } from './density-probe';
import { plainScene, shippedPreset, stormsScene, type Json } from './fixtures';
import { gpuTest } from './harness';
import { look, requestFor } from './look';
import { defined } from '../unit/defined';

const pointsOnLine = 16;
const lines = 1500;

interface Trial {
  pass: Parameters<typeof drawnAt>[0];
  scene: Scene;
  time?: number;
  /** Where the points are drawn from. */
  boxes: [low: Vec3, high: Vec3][];
}

function runtimeAt(scene: Scene, time: number): Runtime {
  const runtime = new Runtime(scene);
  runtime.advance(time);
  return runtime;
}

/**
 * Asserts that no point with cloud is reported clear, nor any line through one. Returns, for each kind, the points that
 * are reported for each one that is drawn.
 */
async function looseness({ pass, scene, time = 0, boxes }: Trial, label: string) {
  let draws = 0;
  const points = Array.from({ length: lines }, (_, line) => {
    const [low, high] = defined(boxes[line % boxes.length]);
    const start = low.map((least, axis) => least + (defined(high[axis]) - least) * draw(7, draws++));
    const way = low.map((least, axis) => (defined(high[axis]) - least) * 0.1 * (draw(7, draws++) - 0.5));
    const sag = (defined(way[0]) ** 2 + defined(way[1]) ** 2) / (2 * 6_360_000);
    return Array.from({ length: pointsOnLine }, (_, step) => {
      const share = step / (pointsOnLine - 1);
      return start.map(
        (part, axis) => part + defined(way[axis]) * share - (axis === 2 ? sag * share * (1 - share) : 0),
      ) as Vec3;
    });
  }).flat();
  const position: Vec3 = [defined(boxes[0])[0][0], defined(boxes[0])[0][1], 2000];
  const camera = { position, target: [position[0], position[1] + 1000, 2000] as Vec3, fovDegrees: 40 };
  const drawn = await drawnAt(pass, requestFor(scene, { time, camera, view: 'opacity', width: 4, height: 4 }), points);
  const runtime = runtimeAt(scene, time);
  const counts: Partial<Record<CloudKind, [drawn: number, reported: number]>> = {};
  points.forEach((point, index) => {
    const reported = new Set(runtime.cloudsAt(point).map(({ kind }) => (kind === 'instance' ? 'field' : kind)));
    for (const kind of reported) (counts[kind] ??= [0, 0])[1]++;
    for (const kind of defined(drawn[index])) {
      assert.ok(reported.has(kind), `${label}: ${kind} is drawn at ${point}, which is reported clear.`);
      defined(counts[kind])[0]++;
      const first = index - (index % pointsOnLine);
      const kinds = kind === 'field' ? (['field', 'instance'] as const) : [kind];
      const isBlocked = runtime.isSightBlocked(defined(points[first]), defined(points[first + pointsOnLine - 1]), {
        kinds,
      });
      assert.ok(isBlocked, `${label}: a line through ${kind} at ${point} is reported clear.`);
    }
  });
  return (kind: CloudKind, most: number): void => {
    const [inCloud = 0, reported = 0] = counts[kind] ?? [];
    assert.ok(inCloud >= 30, `${label}: only ${inCloud} points fell in ${kind}.`);
    assert.ok(reported / inCloud <= most, `${label}: ${reported} points are reported for ${inCloud} in ${kind}.`);
  };
}

/** All of the first storm, its tower, and what hangs under its base. */
function aroundStorm(scene: Scene, time = 0): Trial {
  const { preset, position } = defined(runtimeAt(scene, time).state()[0]);
  const { high } = uprightBox(preset, scene.layer, stormParts(preset, scene.layer));
  const box = (reach: number, top: number): [Vec3, Vec3] => [
    [position[0] - reach, position[1] - reach, 0],
    [position[0] + reach, position[1] + reach, top],
  ];
  const { radius } = preset.shape;
  const boxes = [box(high[0], high[2]), box(3 * radius, high[2]), box(1.5 * radius, high[2]), box(radius, 2000)];
  return { pass: 'volume', scene, time, boxes };
}

describe('queries, against the density that the GPU draws', () => {
  gpuTest('cover every example storm, and little more', async () => {
    const examples = [
      ...['classic', 'tornadic', 'hollow-eye', 'mothership', 'high-precipitation', 'cumulonimbus', 'low-precipitation'],
      'inflow/inflow',
    ];
    for (const name of examples) {
      const atMost = await looseness(aroundStorm(await loadScene(`examples/${name}.storm.json`, [])), name);
      atMost('storm', 2.7);
      if (name === 'classic' || name === 'tornadic') atMost('rain', 1.7);
    }
  });

  gpuTest('follow a storm as it travels, forms and dissolves, and as its profile plays', async () => {
    const changes = [
      shippedPreset,
      {
        formation: { createSeconds: 10, dissolveSeconds: 10 },
        shape: { windDegrees: 215, clockwise: true },
        structure: { funnel: { strength: 1 }, tilt: { strength: 1, degrees: 30 } },
      },
    ];
    const cues = [
      { time: 0, action: 'create' },
      { time: 20, action: 'dissolve' },
    ];
    const scene = await stormsScene([{ changes, state: 'hidden', position: [900_000, 0], velocity: [300, 100] }], {
      cues,
    });
    for (const time of [3, 6, 9, 22, 25]) (await looseness(aroundStorm(scene, time), `at ${time} s`))('storm', 4.5);
    const building = await loadScene('examples/building/building.storm.json', []);
    const { keys } = defined(building.storms[0]).preset.profile;
    for (const share of [0.2, 0.7]) {
      const seconds = share * defined(keys.at(-1)).time;
      const playing = {
        ...building,
        cues: [{ ...defined(scene.cues[0]), action: 'setProfileTime' as const, seconds }],
      };
      (await looseness(aroundStorm(playing), `profile at ${seconds} s`))('storm', 4.5);
    }
  });

  gpuTest('hold for curves that jump and cross', async () => {
    const curves = {
      bodyCoverage: [
        [0, 0, 'step'],
        [0.3, 1, 'step'],
        [0.33, 0.2, 'step'],
        [0.6, 1],
      ],
      layerBottom: [
        [0, 0, 'step'],
        [0.5, 0.6, 'step'],
        [0.7, 0.1],
        [1, 0.5],
      ],
      layerTop: [
        [0, 1],
        [0.55, 0.62, 'step'],
        [0.8, 0.3],
        [1, 0.9],
      ],
      anvilFill: [
        [0, 0, 'step'],
        [0.5, 1, 'step'],
        [0.6, 0.3],
      ],
    };
    const scene = await plainScene({ curves, anvil: { strength: 1, depth: 0.4, twistDegrees: 80 } });
    (await looseness(aroundStorm(scene), 'curves'))('storm', 11);
  });

  gpuTest('hold for random presets, at any stage', async () => {
    const parts = ['shape', 'anvil', 'curves', 'structure'].map((key) => [
      key,
      valuesOf(defined(presetFields.fields[key]), withinRange),
    ]);
    const presets = fc.record(Object.fromEntries(parts), { requiredKeys: ['structure'] }) as fc.Arbitrary<Json>;
    const cases = fc.tuple(presets, fc.constantFrom(15, 15, 4, 8, 23));
    const cues = [
      { time: 0, action: 'create' },
      { time: 20, action: 'dissolve' },
    ];
    const steady = { shape: { resolution: 512 }, formation: { createSeconds: 10, dissolveSeconds: 10 } };
    for (const [preset, time] of await fc.sample(cases, {
      seed: 4,
      numRuns: Number(process.env.STORMWRIGHT_FUZZ_RUNS ?? 4),
    })) {
      const scene = await stormsScene([{ changes: [shippedPreset, preset, steady], state: 'hidden' }], { cues });
      await looseness(aroundStorm(scene, time), `${JSON.stringify(preset)} at ${time} s`);
    }
  });

  gpuTest('cover the field as it drifts into a clearing', async () => {
    const instances = ['cumulus', 'humilis', 'congestus', 'stratocumulus', 'fractus'].map((type, index) => ({
      position: [4000 * index, 0, 1500],
      size: 3000,
      type,
    }));
    const clouds = { field: { count: 1500, extent: 50_000 }, instances };
    const weather = [{ preset: { clouds: { wind: [9, -4], stormClearing: 6 } } }];
    const scene = await stormsScene([{ position: [15_000, 15_000] }], { clouds, weather });
    const boxes: Trial['boxes'] = [
      [
        [-20_000, -20_000, 1300],
        [20_000, 20_000, 2400],
      ],
      [
        [0, -3000, 1200],
        [20_000, 1000, 4500],
      ],
    ];
    (await looseness({ pass: 'field', scene, time: 200, boxes }, 'field'))('field', 2.6);
  });

  gpuTest('cover the deck, and leave its gaps clear', async () => {
    const boxes: Trial['boxes'] = [
      [
        [-40_000, -40_000, 1200],
        [40_000, 40_000, 3300],
      ],
    ];
    for (const [coverage, type, most] of [
      [0.06, 1, 5],
      [0.4, 0.4, 2.7],
      [1, 0, 2],
    ] as const) {
      const weather = [{ preset: { clouds: { coverage, type, wind: [9, -4], stormClearing: 3 } } }];
      const scene = await stormsScene([{}], { weather });
      (await looseness({ pass: 'deck', scene, time: 700, boxes }, `coverage ${coverage}`))('deck', most);
    }
  });

  gpuTest('cover the deck on both sides of a front, and within it', async () => {
    const boxes: Trial['boxes'] = [
      [
        [-40_000, -40_000, 400],
        [40_000, 40_000, 3300],
      ],
    ];
    const weather = [
      { preset: { clouds: { coverage: 0.15 } } },
      { time: 600, preset: { clouds: { coverage: 0.8, altitude: 800, type: 0.3 } }, front: { width: 10_000 } },
    ];
    (await looseness({ pass: 'deck', scene: await stormsScene([], { weather }), time: 700, boxes }, 'front'))(
      'deck',
      3,
    );
  });

  gpuTest('block the sight of each pixel that shows cloud, 100 km off over the curve of the Earth', async () => {
    const scene = await stormsScene([], { clouds: { instances: [{ position: [0, 100_000, 1500], size: 2000 }] } });
    const camera = { position: [0, 0, 500] as Vec3, target: [0, 100_000, 1100] as Vec3, fovDegrees: 1.6 };
    const shot = { camera, view: 'opacity', width: 40, height: 40 } as const;
    const { forward, right, up } = cameraAxes(requestFor(scene, shot));
    const runtime = new Runtime(scene);
    const counts = { cloudy: 0, blocked: 0 };
    (await look(scene, shot)).forEach(({ value }, index) => {
      const [across, down] = [((index % 40) + 0.5) / 20 - 1, (Math.floor(index / 40) + 0.5) / 20 - 1];
      const [x, y, z] = forward.map(
        (part, axis) => 110_000 * (part + across * defined(right[axis]) - down * defined(up[axis])),
      ) as Vec3;
      const isBlocked = runtime.isSightBlocked(camera.position, [x, y, 500 + z + (x * x + y * y) / (2 * 6_360_000)]);
      assert.ok(isBlocked || value === 0, `Pixel ${index} has an opacity of ${value}.`);
      counts.cloudy += Number(value > 0);
      counts.blocked += Number(isBlocked);
    });
    assert.ok(counts.cloudy > 100 && counts.blocked < 1.8 * counts.cloudy, JSON.stringify(counts));
  });
});
