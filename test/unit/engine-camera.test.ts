import assert from 'node:assert/strict';
import { liveRequest } from '../../engine/bench/live-run';
import { defaultCamera, frameStorms, orbitCamera, type Camera } from '../../engine/runtime/camera';
import { basisAlong, dot, subtract } from '../../engine/runtime/vector';
import type { Vec3 } from '../../schemas/field';
import type { Scene } from '../../schemas/scene';
import { assertClose } from './close-to';
import { load, sceneFile } from './memory-assets';

async function sceneWith(content: object): Promise<Scene> {
  const layer = { bottom: 1000, height: 10_000 };
  const { scene } = await load({ [sceneFile]: { layer, ...content }, '/a.storm.json': { shape: { radius: 5000 } } });
  return scene ?? assert.fail();
}

function isInView({ position, target, fovDegrees }: Camera, aspect: number, point: Vec3): boolean {
  const { forward, right, up } = basisAlong(subtract(target, position));
  const offset = subtract(point, position);
  const halfHeight = dot(offset, forward) * Math.tan((fovDegrees * Math.PI) / 360);
  return Math.abs(dot(offset, up)) < halfHeight && Math.abs(dot(offset, right)) < aspect * halfHeight;
}

describe('camera axes', () => {
  it('have east on the right when looking north', () => {
    const { forward, right, up } = basisAlong([0, 4, 3]);
    assertClose([...forward, ...right, ...up], [0, 0.8, 0.6, 1, 0, 0, 0, -0.6, 0.8]);
  });

  it('have east on the right when looking straight down or up', () => {
    const [down, up] = [basisAlong([0, 0, -5]), basisAlong([0, 0, 5])];
    assertClose([...down.right, ...down.up], [1, 0, 0, 0, 1, 0]);
    assertClose([...up.right, ...up.up], [1, 0, 0, 0, -1, 0]);
  });
});

describe('orbiting', () => {
  const camera: Camera = { position: [100, -1000, 500], target: [100, 0, 500], fovDegrees: 40 };

  it('swings anticlockwise and upward about the target', () => {
    assertClose(orbitCamera(camera, 90, 0).position, [1100, 0, 500]);
    assertClose(orbitCamera(camera, 0, 30).position, [100, -866.025404, 1000]);
    assert.deepEqual({ ...orbitCamera(camera, 12, 34), position: camera.position }, camera);
  });

  it('stops 1 m above the ground and 1° short of overhead', () => {
    // 1000² − 499² = 866.602²
    assertClose(orbitCamera(camera, 0, -80).position, [100, -866.602, 1], 0.001);
    assertClose(orbitCamera(camera, 0, 200).position, [100, -17.452, 1499.848], 0.001);
  });

  it('goes 10° a second at 60 steps a second in a benchmark', async () => {
    const start = {
      scene: await sceneWith({}),
      time: 2,
      camera,
      width: 1,
      height: 1,
      quality: 'low',
      view: 'final',
    } as const;
    const request = liveRequest(start, 540);
    assertClose([request.time, ...request.camera.position], [11, 1100, 0, 500]);
  });
});

describe('framing', () => {
  const storm = (more: object): object => ({ preset: 'a.storm.json', ...more });

  it("gives way to the scene's first camera", async () => {
    const scene = await sceneWith({ cameras: [{ position: [1, 2, 3] }, { position: [4, 5, 6] }] });
    assert.deepEqual(defaultCamera(scene, 0, 1).position, [1, 2, 3]);
  });

  it('shows every storm whole, where it has got to, in a picture of any shape', async () => {
    const scene = await sceneWith({ storms: [storm({}), storm({ position: [20_000, 0], velocity: [100, 50] })] });
    const outline = (
      [
        [0, 0],
        [30_000, 5000],
      ] as const
    ).flatMap(([x, y]) => [-5000, 5000].flatMap((side) => [1000, 11_000].map((z): Vec3 => [x + side, y, z])));
    for (const aspect of [0.5, 1, 3]) {
      const camera = frameStorms(scene, 100, aspect);
      assert.deepEqual(
        outline.filter((point) => !isInView(camera, aspect, point)),
        [],
        `At aspect ${aspect}`,
      );
      assert.ok(!isInView(camera, aspect, [300_000, 0, 0]));
    }
  });

  it('leaves hidden storms out', async () => {
    const framed = async (others: object[]): Promise<Camera> =>
      frameStorms(await sceneWith({ storms: [storm({}), ...others] }), 0, 1);
    assert.deepEqual(await framed([storm({ position: [90_000, 0], state: 'hidden' })]), await framed([]));
    assert.notDeepEqual(await framed([storm({ position: [90_000, 0] })]), await framed([]));
  });

  it('has a camera in the air, apart from its target, for an empty sky', async () => {
    const { position, target } = frameStorms(await sceneWith({ storms: [] }), 0, 1);
    assert.ok(position[2] >= 1 && Math.hypot(...subtract(target, position)) > 1000);
  });
});
