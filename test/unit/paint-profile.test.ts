import assert from 'node:assert/strict';
import { constantCurve } from '../../schemas/curve';
import { ProfilePainter } from '../../schemas/paint/profile';
import { profileKey } from '../../schemas/profile';
import { assertClose } from './close-to';
import { loadProfile, presetIn } from './memory-assets';

const column = (surface: Float32Array, across: number): number[] =>
  Array.from({ length: 128 }, (_, up) => surface[128 * up + across] ?? NaN);
const pick = (values: number[], rows: number[]): number[] => rows.map((row) => values[row] ?? NaN);

describe('vertical profiles', () => {
  // Heights are given in rows, of which there are 127 from 0 to 1.
  const { top, anvil, bottom } = new ProfilePainter().paint({
    ...profileKey.default,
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
    const surfaces = Object.values(new ProfilePainter().paint(profileKey.default));
    assert.deepEqual(
      surfaces.map((surface) => [surface.length, Math.min(...surface), Math.max(...surface)]),
      Array(3).fill([128 * 128, 0, 1]),
    );
  });
});

describe('paint on a profile', () => {
  async function keyOf(key: object) {
    return presetIn(await loadProfile({ keys: [key] })).profile.keys[0] ?? assert.fail();
  }
  const painted = async (key: object) => new ProfilePainter().paint(await keyOf(key));
  /** A level line through row 40. */
  const points = [
    [0, 40 / 127],
    [1, 40 / 127],
  ];

  it('has a hard edge where topFade is 0', async () => {
    const { top } = await painted({ topCurve: 0.5, topFade: 0 });
    assertClose(pick(column(top, 9), [63, 64]), [1, 0]);
  });

  it('blends toward the value by the strength, in full within a quarter of the radius', async () => {
    const strokes = [{ mode: 'blend', radius: 8, value: 0.2, strength: 0.5, points }];
    const { top } = await painted({ topCurve: 1, strokes });
    // 4 texels out, (64 − 16) / 60 = 0.8, whose square eases to 0.704512. 1 − 0.8 × 0.5 × 0.704512 = 0.718195.
    assertClose(pick(column(top, 60), [40, 42, 44, 36, 48]), [0.6, 0.6, 0.718195, 0.718195, 1], 1e-4);
  });

  it('overwrites whatever the strength, with a hard edge', async () => {
    const strokes = [{ mode: 'overwrite', radius: 8, value: 0.3, strength: 0.1, points }];
    assertClose(pick(column((await painted({ topCurve: 1, strokes })).top, 60), [40, 47, 48]), [0.3, 0.3, 1], 1e-4);
  });

  it('erases by the strength each time, and to exactly 0 at full strength', async () => {
    const erase = (strength: number) => ({ mode: 'erase', value: 0.9, strength, points });
    const after = async (...strokes: object[]) => column((await painted({ topCurve: 1, strokes })).top, 60)[40];
    assert.deepEqual(
      [await after(erase(0.5)), await after(erase(0.5), erase(0.5)), await after(erase(1))],
      [0.5, 0.25, 0],
    );
  });

  it('scales the strength by the pressure, which varies along a segment', async () => {
    const ramp = points.map((point, index) => [...point, index]);
    const { top } = await painted({ topCurve: 0, strokes: [{ strength: 1, points: ramp }] });
    assertClose(
      [0, 32, 127].map((x) => column(top, x)[40] ?? NaN),
      [0, 32 / 127, 1],
      1e-4,
    );
  });

  it('goes on its own surface only', async () => {
    const plain = await painted({});
    const { top, anvil, bottom } = await painted({
      strokes: [{ surface: 'anvil', mode: 'erase', strength: 1, points }],
    });
    assert.deepEqual([top, bottom], [plain.top, plain.bottom]);
    assert.deepEqual([column(plain.anvil, 99)[40] === 0, column(anvil, 99)[40]], [false, 0]);
  });

  it('stays when a curve changes under it', async () => {
    const painter = new ProfilePainter();
    const strokes = [{ value: 0.4, strength: 0.5, points }];
    const under = async (topCurve: number) =>
      column(painter.paint(await keyOf({ topCurve, strokes })).top, 60)[40] ?? NaN;
    assertClose([await under(1), await under(0.1), await under(1)], [0.7, 0.2, 0.7], 1e-6);
  });

  it('gives the same object until something but the time changes', async () => {
    const painter = new ProfilePainter();
    const first = painter.paint(await keyOf({ strokes: [{ points }] }));
    assert.equal(painter.paint(await keyOf({ time: 5, strokes: [{ points }] })), first);
    assert.notEqual(painter.paint(await keyOf({ strokes: [{ points, radius: 9 }] })), first);
  });
});
