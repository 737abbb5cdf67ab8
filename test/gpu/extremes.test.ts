import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { defaultCamera } from '../../engine/runtime/camera';
import { presetFields } from '../../schemas/preset';
import { viewNames } from '../../schemas/preview-options';
import { sceneFields } from '../../schemas/scene';
import { weatherFields } from '../../schemas/weather';
import { valuesOf, withinRange } from '../unit/asset-arbitraries';
import { plainScene, shippedPreset, type Json } from './fixtures';
import { gpuTest } from './harness';
import { aimed, look, opacity } from './look';
import { assertAbove, isFinitePicture, mean } from './measure';

const atTheEnds: Parameters<typeof valuesOf>[1] = (range, integer) =>
  fc.oneof({ weight: 3, arbitrary: fc.constantFrom(...range) }, withinRange(range, integer));

const valuesFor = (name: string): fc.Arbitrary<unknown> =>
  valuesOf(sceneFields.fields[name] ?? assert.fail(name), atTheEnds);

/** Most presets that are drawn from the ends have no cloud at all, unless these are put back. */
const visible: Json = { density: { amount: 1 }, curves: { bodyCoverage: 1, layerBottom: 0, layerTop: 1 } };

describe('values at the ends of their ranges', () => {
  gpuTest('give finite light that is never negative', async () => {
    const cases = fc.record({
      preset: valuesOf(presetFields, atTheEnds) as fc.Arbitrary<Json>,
      setting: fc.record({
        layer: valuesFor('layer'),
        clock: fc.record(
          {
            hour: fc.constantFrom(0, 6, 12, 18.44, 24),
            place: fc.record({
              latitude: fc.constantFrom(-90, 0, 90),
              date: fc.constantFrom('2024-06-21', '2024-12-21'),
            }),
          },
          { requiredKeys: ['hour'] },
        ),
        weather: fc.tuple(fc.record({ preset: valuesOf(weatherFields, atTheEnds) })),
        clouds: valuesFor('clouds').map((clouds) => ({
          ...(clouds as Json),
          material: undefined,
          instances: undefined,
        })),
        terrain: fc.record({ hills: fc.constantFrom(0, 0, 2000), farms: fc.boolean() }),
        exposure: valuesFor('exposure'),
      }),
      time: fc.constantFrom(0, 17, 17, 17.3, 1e7),
      view: fc.constantFrom('final', 'final', ...viewNames),
      isInside: fc.boolean(),
      // Given just before the picture, so that the first moments of each are drawn.
      action: fc.constantFrom('playLightning', 'playLightning', 'dissolve', 'showMature'),
      repairs: fc.constantFrom([], [visible], [visible], [visible]),
    });
    const runs = 36;
    let cloudy = 0;
    const property = fc.property(cases, async ({ preset, setting, time, view, isInside, action, repairs }) => {
      const scene = await plainScene([shippedPreset, preset, ...repairs], {
        ...setting,
        cues: [{ time: 16.98, action }],
      });
      const middle = scene.layer.bottom + scene.layer.height / 2;
      const camera = isInside ? aimed([0, 0, middle], [100, 0, middle], 100) : defaultCamera(scene, time, 1);
      const shot = { camera, time, width: 12, height: 12 };
      assert.ok(isFinitePicture(await look(scene, { ...shot, view })));
      if (mean(await opacity(scene, camera, shot)) > 0.01) cloudy++;
    });
    await fc.assert(property, { seed: 20_240_524, numRuns: runs, endOnFailure: true });
    assertAbove(cloudy, runs / 3, 'The number of cases with cloud in sight');
  });
});
