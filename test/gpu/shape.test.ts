import assert from 'node:assert/strict';
import { anvilAlone, plainScene } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { aimed, fromAbove, opacity } from './look';
import { annulus, assertAbove, assertBelow, assertBetween, assertNear, assertRising, average } from './measure';
import { centroid, difference, extent, mean, type Picture } from './measure';
import { sheet } from './sheet';

const plan = (shape: object): Promise<Picture> => opacity(plainScene({ shape }), fromAbove());

describe('shape', () => {
  gpuTest('radius is the reach of the body, from 100 m to 30 km', async () => {
    for (const radius of [100, 3000, 30_000]) {
      const scene = plainScene({ shape: { radius } }, { layer: { bottom: 1000, height: Math.min(2 * radius, 8000) } });
      const camera = aimed([0, 0, Math.min(1000 + 30 * radius, 200_000)], [0, 0, 1000], 1.6 * radius);
      const picture = await opacity(scene, camera);
      assertBetween(extent(picture, 'radius')[1] / radius, 0.75, 1.2, `The reach in radii of ${radius} m`);
      assertAbove(mean(picture, annulus(0, radius / 2)), 0.9, `The core at ${radius} m`);
    }
  });

  gpuTest('a wider envelope thins the rim', async () => {
    const pictures = await inTurn([0.9, 0.4, 0.05], (envelopeWidth) => plan({ envelopeWidth }));
    assertRising(
      pictures.map((picture) => mean(picture)),
      1.03,
    );
  });

  gpuTest('a steeper falloff thins the rim', async () => {
    const pictures = await inTurn([4, 1, 0.25], (envelopeFalloff) => plan({ envelopeWidth: 0.6, envelopeFalloff }));
    assertRising(
      pictures.map((picture) => mean(picture)),
      1.03,
    );
  });

  gpuTest('the anvil streams toward the compass bearing of the wind', async () => {
    for (const windDegrees of [0, 90, 225]) {
      const { x, y } = centroid(await opacity(plainScene([anvilAlone, { shape: { windDegrees } }]), fromAbove(14_000)));
      const bearing = (Math.atan2(x, y) * 180) / Math.PI;
      assertNear(((bearing - windDegrees + 540) % 360) - 180, 0, 25, `The miss of a wind toward ${windDegrees}°`);
      assertAbove(Math.hypot(x, y), 400, 'The drift of the anvil');
    }
  });

  gpuTest('coordinateScale makes features smaller and keeps the bounds', async () => {
    const roughness = (picture: Picture): number =>
      average(picture.slice(1).map(({ value }, index) => Math.abs(value - (picture[index]?.value ?? NaN))));
    const sheets = await inTurn([0.5, 2], (coordinateScale) => sheet({ shape: { coordinateScale } }));
    assertRising(sheets.map(roughness), 1.3);
    const [plain, fine] = await inTurn([1, 4], (coordinateScale) => plan({ coordinateScale }));
    assertNear(extent(fine, 'radius')[1], extent(plain, 'radius')[1], 600, 'The reach');
  });

  gpuTest('resolution 2048 draws the same storm, in 60 MiB more', async ({ renderer }) => {
    const coarse = await plan({ resolution: 512 });
    const bytes = renderer.gpuBytes;
    const fine = await plan({ resolution: 2048 });
    assert.equal(renderer.gpuBytes - bytes, 60 * 2 ** 20);
    assertAbove(mean(fine), 0.15);
    assertBelow(difference(fine, coarse), 0.005);
  });

  gpuTest('a seed always gives the same cloud, and another seed gives other cloud', async () => {
    const [first, other, again] = await inTurn([7, 8, 7], (seed) => sheet({ seed }));
    assert.equal(difference(first, again), 0);
    assertAbove(difference(first, other), 0.03);
  });
});
