import assert from 'node:assert/strict';
import { night, plainScene, withAnvil, type Json } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { aimed, fromAbove, fromSouth, look, opacity, type Shot } from './look';
import { annulus, assertAbove, assertBelow, assertNear, assertRising, average, centroid } from './measure';
import { difference, mean, minus, solidIn, type Picture } from './measure';

/** The light that these keys add to a storm at night. */
async function added(lighting: Json, shot: Shot, storm: Json = {}, setting: Json = {}): Promise<Picture> {
  const [lit, unlit] = await inTurn([lighting, {}], (keys) =>
    look(plainScene([storm, { lighting: keys }], { ...night, ...setting }), shot),
  );
  return minus(lit, unlit);
}

const glowOf = (glow: Json, storm?: Json, setting?: Json, camera = fromSouth()): Promise<Picture> =>
  added({ glow: { intensity: 0.05, ...glow } }, { camera }, storm, setting);

describe('lighting', () => {
  gpuTest('baseColor tints the cloud and leaves its shape', async () => {
    const [whiteScene, redScene] = await inTurn(
      [
        [1, 1, 1],
        [1, 0.2, 0.2],
      ],
      (baseColor) => plainScene({ lighting: { baseColor } }),
    );
    const camera = aimed([0, -12_000, 6000], [0, 0, 6000], 6000);
    const cloud = await opacity(whiteScene, camera);
    const [white, red] = await inTurn([whiteScene, redScene], (scene) => look(scene, { camera }));
    const kept = (channel: 'red' | 'green'): number =>
      mean(red, solidIn(cloud), channel) / mean(white, solidIn(cloud), channel);
    assertNear(kept('red'), 1, 0.02, 'The red that is kept');
    assertBelow(kept('green'), 0.5, 'The green that is kept');
    assert.equal(difference(await opacity(redScene, camera), cloud), 0);
  });

  gpuTest('undersideVisibility lifts the base, not the top, and emits nothing', async () => {
    const below = aimed([0, 0, 10], [0, 0, 1000], 1000);
    const lift = async (camera: typeof below, baseColor: number[]): Promise<number> => {
      const [dim, lifted] = await inTurn([0, 1], (undersideVisibility) =>
        look(plainScene({ lighting: { undersideVisibility, baseColor } }), { camera, width: 16, height: 16 }),
      );
      return mean(lifted) / mean(dim);
    };
    assertAbove(await lift(below, [1, 1, 1]), 1.15, 'The lift of the base');
    assertNear(await lift(fromAbove(2000), [1, 1, 1]), 1, 0.01, 'The lift of the top');
    assertNear(await lift(below, [0, 0, 0]), 1, 0.001, 'The lift of a cloud that scatters nothing');
  });

  gpuTest('the brim shines in its colour, by its intensity, on the outer anvil', async () => {
    const [half, full] = await inTurn([0.25, 0.5], (brimIntensity) =>
      added({ brimIntensity, brimColor: [0, 1, 0] }, { camera: fromAbove(12_000) }, withAnvil),
    );
    const brim = annulus(6000, 9000);
    assertAbove(mean(full, brim, 'green'), 0.01);
    assertBelow(Math.abs(mean(full, brim, 'red')), 0.01 * mean(full, brim, 'green'));
    assertBelow(mean(full, annulus(0, 2500)), 0.05 * mean(full, brim));
    assertNear(mean(full) / mean(half), 2, 0.1);
  });

  gpuTest('the glow shines in its colour, by its intensity', async () => {
    const [dim, bright] = await inTurn([0.02, 0.08], (intensity) => glowOf({ intensity, color: [1, 0, 0] }));
    assertAbove(mean(dim, undefined, 'red'), 1e-4);
    assertBelow(Math.abs(mean(bright, undefined, 'blue')), 0.01 * mean(bright, undefined, 'red'));
    assertNear(mean(bright) / mean(dim), 4, 0.2);
  });

  /** Just behind the south face, so that it shows there. */
  const nearFace = (x: number, z: number): Json => ({ center: [x, -0.6, z], extent: [0.15, 0.3, 0.08] });
  function brightest(picture: Picture): { x: number; y: number } {
    const peak = Math.max(...picture.map(({ value }) => value));
    return centroid(picture.map((pixel) => ({ ...pixel, value: Math.max(pixel.value - 0.4 * peak, 0) })));
  }

  gpuTest('the glow lies east in body radii and up in shares of the layer, whatever the wind', async () => {
    const small = brightest(await glowOf(nearFace(0.4, 0.3)));
    assertNear(small.x, 2000, 700, 'East');
    assertNear(small.y, 4000, 700, 'Altitude');
    const storm = { shape: { radius: 8000, windDegrees: 200 } };
    const large = brightest(await glowOf(nearFace(-0.4, 0.6), storm, { layer: { bottom: 3000, height: 8000 } }));
    assertNear(large.x, -3200, 900, 'East');
    assertNear(large.y, 7800, 900, 'Altitude');
  });

  gpuTest('glow.extent spreads the glow along each axis', async () => {
    const widthOverHeight = (picture: Picture): number => {
      const { x, y } = centroid(picture);
      return (
        average(picture.map((p) => p.value * (p.x - x) ** 2)) / average(picture.map((p) => p.value * (p.y - y) ** 2))
      );
    };
    const pictures = await inTurn(
      [
        [0.1, 0.3, 0.3],
        [0.6, 0.3, 0.05],
      ],
      (extent) => glowOf({ center: [0, -0.6, 0.5], extent }),
    );
    assertRising(pictures.map(widthOverHeight), 1.5);
  });
});
