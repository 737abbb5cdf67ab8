import assert from 'node:assert/strict';
import { defaultProfile, profileSurfaces } from '../../engine/runtime/profile';
import { constantCurve } from '../../schemas/curve';
import { assertClose } from './close-to';

const column = (surface: Float32Array, across: number): number[] =>
  Array.from({ length: 128 }, (_, up) => surface[128 * up + across] ?? NaN);
const pick = (values: number[], rows: number[]): number[] => rows.map((row) => values[row] ?? NaN);

describe('vertical profiles', () => {
  // Heights are given in rows, of which there are 127 from 0 to 1.
  const { top, anvil, bottom } = profileSurfaces({
    topCurve: [
      [0, 40 / 127, 'linear'],
      [1, 100 / 127, 'linear'],
    ],
    topFade: 20 / 127,
    anvilCurve: constantCurve(64 / 127),
    bottomFade: 20 / 127,
  });

  it('the top is solid under its curve, fading over topFade as it nears it', () => {
    assertClose(pick(column(top, 0), [0, 20, 30, 40, 127]), [1, 1, 0.5, 0, 0]);
    assertClose(pick(column(top, 127), [0, 80, 90, 100, 127]), [1, 1, 0.5, 0, 0]);
  });

  it('the anvil is solid from the top of the layer down to its curve, with a fade', () => {
    const values = column(anvil, 50);
    assertClose(pick(values, [0, 20, 64, 127]), [1, 1, 0, 0]);
    assert.ok(pick(values, [62]).every((value) => value > 0 && value < 1));
  });

  it('the bottom rises from 0 over bottomFade, and sooner in a firmer column', () => {
    assertClose(pick(column(bottom, 127), [0, 10, 20, 127]), [0, 0.5, 1, 1]);
    assertClose(pick(column(bottom, 25), [0, 10]), [0, 1]);
    assertClose(pick(column(bottom, 0), [0, 1]), [0, 1]);
  });

  it('the default is three 128 × 128 tables that span 0 to 1', () => {
    const surfaces = Object.values(profileSurfaces(defaultProfile));
    assert.deepEqual(
      surfaces.map((surface) => [surface.length, Math.min(...surface), Math.max(...surface)]),
      Array(3).fill([128 * 128, 0, 1]),
    );
  });
});
