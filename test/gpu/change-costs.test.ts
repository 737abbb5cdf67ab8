import assert from 'node:assert/strict';
import type { FrameRequest } from '../../engine/renderer/renderer';
import { linkedShaders } from '../../shaders/linked';
import { plainScene, stormsScene, withAnvil, type Json } from './fixtures';
import { gpuTest, inTurn, watching, type Session } from './harness';
import { converge, play } from './live';
import { fromGround, requestFor, type Shot } from './look';
import { withRenderer } from './shader-edits';

const free = { compiles: 0, noiseBakes: 0, shapeBakes: 0, skyBakes: 0 };
type Cost = typeof free;

/** What `work` costs by the device's own calls. */
async function observed(device: GPUDevice, work: () => Promise<unknown>): Promise<Cost> {
  const cost = { ...free };
  const stages = new Map<string, keyof Cost>([
    ['noise', 'noiseBakes'],
    ['shape', 'shapeBakes'],
  ]);
  const onPipeline = (pipeline: GPUComputePipeline): void => {
    const [label = ''] = pipeline.label.split('.');
    const counter = stages.get(label);
    if (counter) cost[counter]++;
    if (label === 'atmosphere') cost.skyBakes = 1;
  };
  const onCompile = (): number => cost.compiles++;
  await watching(device, 'createComputePipelineAsync', onCompile, () =>
    watching(device, 'createComputePipeline', onCompile, () =>
      watching(device.createCommandEncoder().beginComputePass(), 'setPipeline', onPipeline, work),
    ),
  );
  return cost;
}

/** What the one frame after a change costs. The renderer's counters and the device must agree on it. */
async function costOf({ device, renderer }: Session, before: FrameRequest, after: FrameRequest): Promise<Cost> {
  await renderer.prepareEdits(before);
  await play(renderer, [before]);
  const start = { ...renderer.work };
  const seen = await observed(device, () => play(renderer, [after]));
  const counted = (Object.keys(free) as (keyof Cost)[]).map((key) => [key, renderer.work[key] - start[key]]);
  assert.deepEqual(Object.fromEntries(counted), seen);
  return seen;
}

describe('what a change costs', () => {
  const shot: Shot = { width: 32, height: 32 };
  const gust = {
    radius: 0.4,
    opacity: 1,
    points: [
      [0.5, 0.2],
      [0.5, 0.8],
    ],
  };
  const edits: [Json, number][] = [
    [{ shape: { radius: 4000 } }, 1],
    [{ shape: { windDegrees: 10, envelopeWidth: 0.5 }, anvil: { depth: 0.5 } }, 1],
    [{ anvil: { coverage: 0.4 } }, 1],
    [{ curves: { layerTop: 0.7 } }, 1],
    [{ motion: { rings: [{ end: 0.3, skew: 90 }, { skew: 40 }], transition: 'speedBlend' } }, 0],
    [{ density: { amount: 0.001, erosion: 0.3 } }, 0],
    [{ lighting: { baseColor: [1, 0.5, 0.5], glow: { intensity: 0.08 } } }, 0],
    [{ profile: { keys: [{ topCurve: 0.4 }] } }, 0],
    [{ flow: { layers: { lower: { strokes: [gust] } } } }, 0],
    [{ flow: { layers: { upper: { strokes: [gust] } } } }, 1],
  ];
  for (const [edit, shapeBakes] of edits) {
    const price = shapeBakes === 1 ? 'one shape bake' : 'no bake';
    gpuTest(`${JSON.stringify(edit)}: ${price} and no compile, shown in the next frame`, async (gpu) => {
      const before = requestFor(await plainScene(withAnvil), shot);
      const after = requestFor(await plainScene([withAnvil, edit]), shot);
      assert.deepEqual(await costOf(gpu, before, after), { ...free, shapeBakes });
      const shown = await gpu.renderer.readPixels();
      assert.notDeepEqual(shown, await play(gpu.renderer, [before]));
    });
  }

  gpuTest('profile playback, lightning and the lifecycle bake no shape and no bounds', async (gpu) => {
    const changes = [
      withAnvil,
      { profile: { keys: [{ topCurve: 0.5 }, { time: 20 }] }, lightning: { strikeTimes: [0] } },
    ];
    const cues = [
      { time: 1, action: 'create' },
      { time: 12, action: 'playLightning' },
      { time: 14, action: 'dissolve' },
    ];
    const scene = await stormsScene([{ state: 'hidden', changes }], { cues });
    const frames = [0, 4, 11, 12.1, 13.5, 18, 30].map((time) => requestFor(scene, { ...shot, time }));
    await gpu.renderer.prepareEdits(requestFor(scene, shot));
    const pictures = new Set([String(await play(gpu.renderer, frames.slice(0, 1)))]);
    const start = { ...gpu.renderer.work };
    const seen = await observed(gpu.device, async () => {
      for (const frame of frames.slice(1)) pictures.add(String(await play(gpu.renderer, [frame])));
    });
    assert.deepEqual(seen, free);
    assert.equal(gpu.renderer.work.boundsBakes, start.boundsBakes);
    assert.ok(gpu.renderer.work.profileUploads > start.profileUploads && pictures.size >= 6);
  });

  gpuTest('one more stroke sends only the texels that it touches', async ({ renderer }) => {
    const dab = {
      radius: 0.02,
      points: [
        [0.5, 0.5],
        [0.55, 0.5],
      ],
    };
    const sentFor = async (strokes: Json[]): Promise<number> => {
      const start = renderer.work.flowTexels;
      await play(renderer, [
        requestFor(await plainScene({ flow: { resolution: 200, layers: { lower: { strokes } } } }), shot),
      ]);
      return renderer.work.flowTexels - start;
    };
    assert.equal(await sentFor([gust]), 3 * 200 ** 2);
    const sent = await sentFor([gust, dab]);
    assert.ok(sent > 0 && sent < 2000, `${sent} texels`);
    assert.equal(await sentFor([gust, dab]), 0);
  });

  gpuTest('moving a storm bakes nothing', async (gpu) => {
    const moved = await stormsScene([{ position: [3000, 500], velocity: [5, 5] }]);
    assert.deepEqual(await costOf(gpu, requestFor(await plainScene(), shot), requestFor(moved, shot)), free);
  });

  gpuTest('time, view, size, quality and a level camera move bake nothing', async (gpu) => {
    const request = requestFor(await plainScene(), shot);
    const camera = { ...fromGround, position: fromGround.position.with(0, 900) } as typeof fromGround;
    for (const change of [{ time: 5 }, { view: 'rings' }, { width: 40 }, { quality: 'medium' }, { camera }] as Shot[]) {
      assert.deepEqual(await costOf(gpu, request, { ...request, ...change }), free, Object.keys(change)[0]);
    }
  });

  gpuTest('the hour bakes the sky alone', async (gpu) => {
    const later = requestFor(await plainScene({}, { clock: { hour: 15 } }), shot);
    assert.deepEqual(await costOf(gpu, requestFor(await plainScene(), shot), later), { ...free, skyBakes: 1 });
  });

  gpuTest('editing one of two storms bakes that one', async (gpu) => {
    const pair = async (radius: number): Promise<FrameRequest> =>
      requestFor(await stormsScene([{}, { position: [15_000, 0], changes: [{ shape: { radius } }] }]), shot);
    assert.deepEqual(await costOf(gpu, await pair(3000), await pair(4000)), { ...free, shapeBakes: 1 });
  });

  gpuTest('the light volume is spread over frames in motion, and rests when still', async ({ renderer }) => {
    const request = requestFor(await plainScene(), shot);
    const volumesIn = async (requests: FrameRequest[]): Promise<number> => {
      const start = renderer.work.lightVolumes;
      await play(renderer, requests);
      return renderer.work.lightVolumes - start;
    };
    converge(renderer, request);
    assert.equal(await volumesIn([request, { ...request, camera: { ...fromGround, fovDegrees: 44 } }]), 0);
    const frames = Array.from({ length: 30 }, (_, step) => ({ ...request, time: (step + 1) / 10 }));
    const shares = await inTurn(frames, (frame) => volumesIn([frame]));
    assert.ok(Math.max(...shares) > 0 && Math.max(...shares) <= 0.25, `Shares of a volume in each frame: ${shares}`);
  });

  gpuTest('making a renderer compiles and bakes noise, by both counts', async ({ device }) => {
    let counted = free;
    const seen = await observed(device, () =>
      withRenderer(device, linkedShaders, async ({ work }) => void (counted = work)),
    );
    assert.ok(seen.compiles > 0 && seen.noiseBakes > 0);
    assert.deepEqual([counted.compiles, counted.noiseBakes], [seen.compiles, seen.noiseBakes]);
  });
});
