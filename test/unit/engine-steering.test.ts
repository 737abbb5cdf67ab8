import assert from 'node:assert/strict';
import { steered } from '../../engine/runtime/steering';
import type { Preset } from '../../schemas/preset';
import { flowFile, load, presetFile, presetIn } from './memory-assets';

async function painted(strokes: object[], flow: object = {}, layer = 'upper'): Promise<Preset> {
  const preset = { shape: { windDegrees: 80 }, flow: flowFile.slice(1) };
  return presetIn(await load({ [presetFile]: preset, [flowFile]: { ...flow, layers: { [layer]: { strokes } } } }));
}

const windOf = async (strokes: object[]): Promise<number> => steered(await painted(strokes)).shape.windDegrees;
const drag = (...points: number[][]): object => ({ points });

describe('steering by the upper flow layer', () => {
  it('turns the wind to one stroke of the default brush', async () => {
    for (const [end, bearing] of [
      [[0.5, 0.05], 180],
      [[0.1, 0.9], 315],
      [[0.9, 0.9], 45],
    ] as const) {
      const wind = await windOf([drag([0.5, 0.5], [...end])]);
      assert.ok(Math.abs(wind - bearing) < 8, `${wind} for ${bearing}`);
    }
  });

  it('turns it a little for a dab, the short way round, and not at all for paint that cancels out', async () => {
    const wind = await windOf([drag([0.5, 0.5], [0.49, 0.52])]);
    assert.ok(wind < 78 && wind > 30, `${wind}`);
    const cancelled = await windOf([drag([0.25, 0.1], [0.25, 0.9]), drag([0.75, 0.9], [0.75, 0.1])]);
    assert.ok(Math.abs(cancelled - 80) < 1, `${cancelled}`);
  });

  it('leaves the preset alone when the map is off or only other layers are painted', async () => {
    const stroke = [drag([0.5, 0.5], [0.5, 0.05])];
    for (const preset of [await painted(stroke, { enabled: false }), await painted(stroke, {}, 'middle')]) {
      assert.equal(steered(preset), preset);
    }
    const preset = await painted(stroke);
    assert.notEqual(steered(preset), preset);
    assert.equal(steered(preset), steered(preset));
  });
});
