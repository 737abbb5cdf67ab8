import assert from 'node:assert/strict';
import { exposureOf, lightsOf } from '../../engine/runtime/lights';
import { skyAt } from '../../engine/runtime/sky';
import { sceneFields } from '../../schemas/scene';
import { weatherFields } from '../../schemas/weather';
import { assertBelow } from '../gpu/measure';
import { assertClose } from './close-to';

const hours = Array.from({ length: 24 * 60 + 1 }, (_, minute) => minute / 60);
const skyBy = (hour: number) => skyAt({ ...sceneFields.default, clock: { ...sceneFields.default.clock, hour } }, 0);
const sunDirection = (hour: number) => skyBy(hour).sun;
const auto = { mode: 'auto', ev100: 14, bias: 0 } as const;

describe('exposure values', () => {
  it('fixed puts white at 1.2 × 2^ev100 cd/m² at any hour, shifted by the bias', () => {
    for (const hour of [0, 6, 12]) {
      const { automatic, relative } = exposureOf({ mode: 'fixed', ev100: 10, bias: 1 }, sunDirection(hour));
      assertClose(1 / (automatic * relative), 614.4);
    }
  });

  it('auto takes only the bias', () => {
    assert.equal(exposureOf({ ...auto, ev100: 3, bias: -2 }, sunDirection(9)).relative, 0.25);
  });

  it('auto opens up as the sun sinks, and never by a jump', () => {
    const stops = hours.slice(720).map((hour) => Math.log2(exposureOf(auto, sunDirection(hour)).automatic));
    const changes = stops.slice(1).map((value, minute) => value - (stops[minute] ?? NaN));
    assert.ok(changes.every((change) => change >= -1e-9 && change < 0.5));
    assert.ok((stops.at(-1) ?? NaN) - (stops[0] ?? NaN) > 8);
  });
});

describe('the key light', () => {
  it('passes from the sun to the moon only while it is dark', () => {
    const keys = Array.from({ length: 3600 }, (_, second) =>
      lightsOf(skyBy(18 + second / 3600), weatherFields.default, auto),
    );
    const handover = keys.findIndex(({ key, moon }) => key.direction === moon.direction);
    const [before, after] = [keys[handover - 1], keys[handover]];
    assert.ok(before && after);
    assertBelow(before.key.illuminance[1] / before.sun.illuminance[1], 1e-3);
    assertBelow(after.key.illuminance[1] / after.moon.illuminance[1], 1e-3);
    assert.deepEqual([keys[0]?.key, keys.at(-1)?.key], [keys[0]?.sun, keys.at(-1)?.moon]);
  });
});
