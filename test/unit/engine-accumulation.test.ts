import assert from 'node:assert/strict';
import { Accumulation, type Change, type Sampling } from '../../engine/renderer/accumulation';
import { frameShape } from '../../engine/renderer/frame-shape';
import { qualities, type Quality } from '../../engine/renderer/quality';
import { assertClose } from './close-to';

const quality: Quality = { ...qualities.high, stride: 3, samples: 3, freshWeight: 0.3 };
const times = (count: number, change: Change): Change[] => Array<Change>(count).fill(change);

function samplings(changes: Change[], given = quality): Sampling[] {
  const accumulation = new Accumulation();
  return changes.map((change) => accumulation.next(change, given));
}

/** The weight of the first frame of each round of nine. */
const weights = (changes: Change[]): number[] =>
  samplings(changes).flatMap(({ freshWeight }, frame) => (frame % 9 === 0 ? [freshWeight] : []));

describe('accumulation', () => {
  it('marches each pixel of a block once in a round, at every stride', () => {
    for (const stride of [1, 3, 4] as const) {
      const cells = samplings(['cut', ...times(stride ** 2 - 1, 'none')], { ...quality, stride }).map(
        ({ cell }) => cell,
      );
      assert.equal(new Set(cells.map(String)).size, stride ** 2);
      assert.ok(cells.flat().every((part) => part >= 0 && part < stride));
    }
  });

  it('makes a still picture the plain mean of its samples', () => {
    assertClose(weights(['cut', ...times(26, 'none')]), [1, 1 / 2, 1 / 3]);
  });

  it('lets the weight fall no lower than freshWeight in motion', () => {
    assertClose(weights(['cut', ...times(44, 'motion')]), [1, 1 / 2, 1 / 3, 0.3, 0.3]);
  });

  it('lets the history share the first sample’s place once motion stops', () => {
    assertClose(weights(['cut', ...times(8, 'motion'), ...times(27, 'none')]), [1, 1 / 2, 1 / 2, 1 / 3]);
  });

  it('starts at the centre of the pixel, and then samples new places within it', () => {
    const jitters = samplings(['cut', ...times(31, 'none')], { ...quality, stride: 1 }).map(({ jitter }) => jitter);
    assert.deepEqual(jitters[0], [0, 0]);
    assert.equal(new Set(jitters.map(String)).size, 32);
    assert.ok(jitters.flat().every((part) => Math.abs(part) <= 0.5));
  });

  it('repeats itself exactly after a cut', () => {
    const run: Change[] = ['cut', 'none', 'motion', 'none', 'none'];
    assert.deepEqual(samplings([...run, ...run]).slice(run.length), samplings(run));
  });

  it('takes motion as a cut at a quality that keeps no history', () => {
    const [cut, , moved] = samplings(['cut', 'none', 'motion'], { ...quality, freshWeight: undefined });
    assert.deepEqual(moved, cut);
  });

  it('is complete after stride² × samples still frames, and starts again on motion', () => {
    const accumulation = new Accumulation();
    const states = (['cut', ...times(26, 'none'), 'motion', ...times(27, 'none')] as Change[]).map((change) => {
      accumulation.next(change, quality);
      return accumulation.isComplete(quality);
    });
    assert.deepEqual(
      states.flatMap((isComplete, frame) => (isComplete ? [frame] : [])),
      [26, 54],
    );
  });
});

describe('the shape of a frame', () => {
  it('rounds blocks up, and slabs up to whole workgroups', () => {
    const { blocks, slabRows } = frameShape(100, 61, { ...quality, stride: 3, pixelsPerSubmit: 2500 });
    assert.deepEqual({ blocks, slabRows }, { blocks: [34, 21], slabRows: 48 });
  });
});
