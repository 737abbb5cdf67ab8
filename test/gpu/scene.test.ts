import assert from 'node:assert/strict';
import type { Camera } from '../../engine/runtime/camera';
import { plainScene, stormsScene, type Placed } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { aimed, fromAbove, fromGround, fromSouth, look, opacity } from './look';
import { annulus, around, assertAbove, assertBelow, assertNear, centroid, difference, extent } from './measure';
import { isFinitePicture, mean, solidIn } from './measure';

const small = (x: number, y: number, shape = {}): Placed => ({
  position: [x, y],
  changes: [{ shape: { radius: 2500, ...shape } }],
});

describe('scenes', () => {
  gpuTest('the layer sets the base and the top', async () => {
    const [bottom, top] = extent(
      await opacity(plainScene({}, { layer: { bottom: 4000, height: 5000 } }), fromSouth()),
      'y',
    );
    assertNear(bottom, 4000, 700, 'The base');
    assertNear(top, 9000, 800, 'The top');
  });

  gpuTest('the world is right-handed: east is on the right looking north or down, with north up', async () => {
    const scene = stormsScene([small(4000, 2000)]);
    const { x, y } = centroid(await opacity(scene, fromAbove()));
    assertNear(x, 4000, 500, 'East');
    assertNear(y, 2000, 500, 'North');
    assertNear(centroid(await opacity(scene, fromSouth())).x, 4000, 600, 'From the south');
    const fromNorth = aimed([0, 60_000, 6000], [0, 0, 6000], 8000);
    assertNear(centroid(await opacity(scene, fromNorth)).x, -4000, 600, 'From the north');
  });

  gpuTest('a storm travels at its velocity', async () => {
    const [moved, placed] = await inTurn(
      [{ position: [-1000, 0], velocity: [30, -20] }, { position: [2000, -2000] }],
      (storm) => opacity(stormsScene([storm]), fromAbove(), { time: 100 }),
    );
    assertNear(centroid(moved).x, 2000, 600);
    assert.equal(difference(moved, placed), 0);
  });

  gpuTest('a hidden storm leaves no trace, as if there were none', async () => {
    const [none, hidden, shown] = await inTurn([[], [{ state: 'hidden' }], [{}]], (storms) =>
      look(stormsScene([...storms])),
    );
    assert.equal(difference(hidden, none), 0);
    assertAbove(difference(shown, none), 0.01);
    assertAbove(mean(none), 0.02, 'The empty scene');
    assert.equal(mean(await opacity(stormsScene([]), fromGround)), 0);
  });

  gpuTest('eight storms each stand in their own place', async () => {
    const places = [-8000, 0, 8000].flatMap((x) => [-8000, 0, 8000].map((y) => [x, y] as const)).toSpliced(4, 1);
    const picture = await opacity(stormsScene(places.map(([x, y]) => small(x, y))), fromAbove(12_000));
    for (const [x, y] of places) assertAbove(mean(picture, around(x, y, 1000)), 0.95, `The storm at ${x}, ${y}`);
    assert.equal(mean(picture, annulus(0, 3000)), 0);
  });

  gpuTest('storms of mixed resolutions look as they do alone', async () => {
    const [west, east] = [small(-4000, 0), small(4000, 0, { resolution: 1024, radius: 3000 })];
    const [both, westAlone, eastAlone] = await inTurn([[west, east], [west], [east]], (storms) =>
      opacity(stormsScene([...storms]), fromAbove()),
    );
    assertAbove(Math.min(mean(westAlone), mean(eastAlone)), 0.04);
    assertBelow(
      difference(both, westAlone, ({ x }) => x < 0),
      0.003,
    );
    assertBelow(
      difference(both, eastAlone, ({ x }) => x > 0),
      0.003,
    );
  });

  for (const quality of ['low', 'reference'] as const) {
    gpuTest(`a storm shadows another that lies behind it from the sun, at ${quality}`, async () => {
      const morning = { clock: { hour: 6.7 } };
      const shot = { camera: aimed([8000, 0, 5000], [0, 0, 5000], 1500), width: 16, height: 16, quality };
      const wide = (x: number): Placed => ({ position: [x, 0], changes: [{ shape: { radius: 7000 } }] });
      const [alone, shaded, passed] = await inTurn([[], [wide(18_000)], [wide(-18_000)]], async (others) =>
        mean(await look(stormsScene([small(0, 0), ...others], morning), shot)),
      );
      assertBelow(shaded / alone, 0.6, 'With a storm toward the sun');
      assertNear(passed / alone, 1, 0.1, 'With a storm away from the sun');
    });
  }

  gpuTest('1,000 km from the origin a storm is drawn as it is there', async () => {
    const shift = ([x, y, z]: Camera['position']): Camera['position'] => [x + 1e6, y - 1e6, z];
    const camera = { ...fromGround, position: shift(fromGround.position), target: shift(fromGround.target) };
    const [home, away] = [plainScene(), stormsScene([{ position: [1e6, -1e6] }])];
    const cloud = await opacity(home, fromGround);
    assertBelow(difference(await opacity(away, camera), cloud), 1e-4);
    const [near, far] = [await look(home), await look(away, { camera })];
    assertBelow(difference(far, near, solidIn(cloud)), 0.01 * mean(near, solidIn(cloud)));
  });

  const cameras: Record<string, Camera> = {
    'straight up at the base': aimed([0, 0, 1], [0, 0, 1000], 500),
    'straight down from 200 km': aimed([0, 0, 200_000], [0, 0, 0], 2000),
    'out from inside the cloud': aimed([0, 0, 5000], [1000, 0, 5000], 1000),
  };
  for (const [title, camera] of Object.entries(cameras)) {
    gpuTest(`a camera can look ${title}`, async () => {
      const shot = { camera, width: 16, height: 16 };
      const picture = await look(plainScene(), shot);
      assert.ok(isFinitePicture(picture));
      assertAbove(mean(picture), 0.001);
      assertAbove(mean(await opacity(plainScene(), camera, shot)), 0.99);
    });
  }
});
