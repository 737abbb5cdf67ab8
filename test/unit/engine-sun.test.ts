import assert from 'node:assert/strict';
import { exposureOf, sunDirection } from '../../engine/runtime/sun';
import { assertClose } from './close-to';

const hours = Array.from({ length: 24 * 60 + 1 }, (_, minute) => minute / 60);
const auto = { mode: 'auto', ev100: 14, bias: 0 } as const;

describe('the sun', () => {
  it('rises due east at 6, stands in the south at noon and sets due west at 18', () => {
    assertClose(sunDirection(6), [1, 0, 0]);
    assertClose(sunDirection(18), [-1, 0, 0]);
    const [east, north, up] = sunDirection(12);
    assertClose(east, 0);
    assert.ok(north < 0 && up > 0.5);
  });

  it('carries on beneath the horizon, opposite to where it was 12 hours before', () => {
    for (const hour of [0, 3.5, 12])
      assertClose(
        sunDirection(hour + 12),
        sunDirection(hour).map((part) => -part),
      );
  });

  it('is a unit vector that moves 15° in every hour', () => {
    for (const hour of [0, 5.5, 11, 17.25, 23]) {
      const [from, to] = [sunDirection(hour), sunDirection(hour + 1)];
      assertClose(Math.hypot(...from), 1);
      // The chord of 15° is 2 sin 7.5°.
      assertClose(Math.hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]), 0.261052);
    }
  });
});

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
