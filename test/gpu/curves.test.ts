import assert from 'node:assert/strict';
import { anvilAlone, plainScene } from './fixtures';
import { gpuTest, inTurn } from './harness';
import { fromAbove, fromSouth, opacity } from './look';
import { annulus, assertAbove, assertBelow, assertNear, assertRising, extent, mean, type Picture } from './measure';

const plan = (curves: object): Promise<Picture> => opacity(plainScene({ curves }), fromAbove());
const side = (curves: object): Promise<Picture> => opacity(plainScene({ curves }), fromSouth());

/** `inner` out to this share of the radius, and `outer` beyond. */
const stepAt = (x: number, inner: number, outer: number): unknown => [
  [0, inner, 'step'],
  [x, outer],
];

describe('curves', () => {
  gpuTest('a low centre of bodyCoverage opens an eye and keeps the footprint', async () => {
    const [solid, eyed] = await inTurn([1, stepAt(0.45, 0, 1)], (bodyCoverage) => plan({ bodyCoverage }));
    assertAbove(mean(solid, annulus(0, 1000)), 0.99);
    assertBelow(mean(eyed, annulus(0, 1000)), 0.01);
    assertNear(extent(eyed, 'radius')[1], extent(solid, 'radius')[1], 350, 'The reach');
  });

  gpuTest('anvilFill runs to the rim of the anvil, whatever anvil.coverage is', async () => {
    const shares = await inTurn([0.2, 1], async (coverage) => {
      const [whole, inner] = await inTurn([1, stepAt(0.5, 1, 0)], (anvilFill) =>
        opacity(plainScene([anvilAlone, { anvil: { coverage }, curves: { anvilFill } }]), fromAbove(12_000)),
      );
      return mean(inner) / mean(whole);
    });
    // Half the radius is a quarter of the area, or somewhat more of what the fade at the rim leaves.
    assertNear(shares[0], 0.3, 0.12, 'The share of a small anvil');
    assertNear(shares[1], shares[0], 0.06, 'The share of a large anvil');
  });

  gpuTest('bottomSoftness thins the base and leaves the rest', async () => {
    const [soft, firm] = await inTurn([1, 0.2], (bottomSoftness) =>
      opacity(plainScene({ curves: { bottomSoftness }, density: { amount: 0.0003 } }), fromSouth(), { height: 96 }),
    );
    assertRising(
      [soft, firm].map((picture) => mean(picture, ({ y }) => y < 1500)),
      1.05,
    );
    const middle = ({ y }: { y: number }): boolean => y > 4000 && y < 8000;
    assertNear(mean(soft, middle) / mean(firm, middle), 1, 0.02);
  });

  gpuTest('profileCoordinate picks the column of the top profile, which is tallest at the core', async () => {
    const [edge, core] = await inTurn([0, 1], async (profileCoordinate) => mean(await side({ profileCoordinate })));
    assertRising([edge, core], 1.1);
  });

  gpuTest('layerBottom and layerTop cut the slab out of the layer', async () => {
    const [bottom, top] = extent(await side({ layerBottom: 0.3, layerTop: 0.7 }), 'y');
    assertNear(bottom, 4000, 700, 'The base');
    assertNear(top, 8000, 700, 'The top');
  });

  gpuTest('the slab keeps its x = 1 value beyond the body', async () => {
    const scene = plainScene([anvilAlone, { curves: { layerTop: stepAt(0.5, 1, 0.6) } }]);
    const [, top] = extent(await opacity(scene, fromSouth(12_000)), 'y', ({ x }) => x > 6000);
    assertNear(top, 7000, 900, 'The top of the overhang');
  });

  gpuTest('a column collapses where the layers meet or cross, and never inverts', async () => {
    for (const layerBottom of [0.5, 0.9]) assert.equal(mean(await side({ layerBottom, layerTop: 0.5 })), 0);
    const holed = await plan({ layerBottom: stepAt(0.45, 0.9, 0), layerTop: stepAt(0.45, 0.1, 1) });
    assert.equal(mean(holed, annulus(0, 1000)), 0);
    assertAbove(mean(holed, annulus(2800, 3400)), 0.9);
  });
});
