import assert from 'node:assert/strict';
import { anvilAlone, plainScene, withAnvil } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { fromAbove, fromSouth, look, opacity } from './look';
import { annulus, assertAbove, assertBelow, assertBetween, assertNear, assertRising } from './measure';
import { difference, extent, mean, type Picture } from './measure';

const plan = (anvil: object): Promise<Picture> => opacity(plainScene([anvilAlone, { anvil }]), fromAbove(14_000));
const side = (anvil: object): Promise<Picture> => opacity(plainScene([anvilAlone, { anvil }]), fromSouth(12_000));

describe('anvil', () => {
  gpuTest('strength 0 leaves exactly the body, whatever the other anvil keys say', async () => {
    const others = { anvil: { coverage: 0.4, depth: 0.5, twistDegrees: 30 }, curves: { anvilFill: 0.7 } };
    const body = await look(plainScene());
    assert.equal(difference(await look(plainScene(others)), body), 0);
    assertAbove(difference(await look(plainScene([others, withAnvil])), body), 0.001);
  });

  gpuTest('strength grows the anvil from nothing', async () => {
    const covers = await inTurn([0, 0.6, 1], async (strength) => mean(await plan({ strength })));
    assert.equal(covers[0], 0);
    assertRising(covers, 1.02);
  });

  gpuTest('the footprint reaches radius × (1 + coverage) downwind, and less upwind', async () => {
    for (const coverage of [0.4, 1]) {
      const [west, east] = extent(await plan({ coverage }), 'x');
      assertBetween(east / (5000 * (1 + coverage)), 0.8, 1.2, `The reach in anvil radii at coverage ${coverage}`);
      assertBelow(-west, east, 'The reach upwind');
    }
  });

  gpuTest('depth limits how far the anvil hangs below the top of the layer', async () => {
    const [deep, shallow, none] = await inTurn([1, 0.3, 0], (depth) => side({ depth }));
    assertAbove(extent(shallow, 'y')[0], 11_000 - 0.3 * 10_000 - 600, 'The foot of a shallow anvil');
    assertBelow(extent(deep, 'y')[0], extent(shallow, 'y')[0] - 700, 'The foot of a deep anvil');
    assertNear(extent(shallow, 'y')[1], 11_000, 1200, 'The top');
    assert.equal(mean(none), 0);
  });

  gpuTest('twistDegrees turns the top of the anvil one way or the other', async () => {
    const lean = (picture: Picture): number => mean(picture, ({ y }) => y > 0) - mean(picture, ({ y }) => y < 0);
    const [left = NaN, none = NaN, right = NaN] = (
      await inTurn([30, 0, -30], (twistDegrees) => plan({ twistDegrees, twistStart: 0 }))
    ).map(lean);
    assertBelow((left - none) * (right - none), 0, 'The product of the two leans');
    assertAbove(Math.abs(left - right), 0.01);
  });

  gpuTest('twistStart holds the twist back to the upper anvil', async () => {
    const [straight, late, early] = await inTurn(
      [{}, { twistDegrees: 30, twistStart: 0.9 }, { twistDegrees: 30, twistStart: 0 }],
      plan,
    );
    const rim = annulus(5000, 14_000);
    assertRising([0, difference(late, straight, rim), difference(early, straight, rim)], 1.1);
  });
});
