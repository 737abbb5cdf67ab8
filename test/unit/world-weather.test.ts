import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { ease } from '../../engine/runtime/math';
import { dot } from '../../engine/runtime/vector';
import { colorOfTemperature, lightColor, weatherAt, type WeatherState } from '../../engine/runtime/weather';
import type { Vec2 } from '../../schemas/field';
import { weatherFields } from '../../schemas/weather';
import { blendWeather } from '../../schemas/weather/blend';
import { assertClose } from './close-to';
import { largestStep, sceneFrom, timesTo } from './world-scenes';

const weathers = {
  dry: { clouds: { coverage: 0, wind: [10, 0] }, fog: { density: 1e-5 }, shadow: { sunThrough: 0.04 } },
  wet: {
    clouds: { coverage: 1, wind: [30, 20] },
    fog: { density: 1e-3 },
    shadow: { sunThrough: 0.64 },
    rain: { intensity: 0.8 },
  },
  white: { clouds: { coverage: 1 }, fog: { density: 0 }, snow: { intensity: 0.5 } },
};
type Name = keyof typeof weathers;
const files = Object.fromEntries(Object.entries(weathers).map(([name, text]) => [`/${name}.storm-weather.json`, text]));
const change = (name: Name, time = 0, how: object = {}) => ({ preset: `${name}.storm-weather.json`, time, ...how });
const atOnce = { blendSeconds: 0 };
const eastward = { front: { bearingDegrees: 90, speed: 100, width: 2000 } };

async function forecast(weather: object[], others = {}) {
  const scene = await sceneFrom({ weather, ...others }, files);
  return (time: number, position: Vec2 = [0, 0]) => weatherAt(scene, time, position);
}
const coverageOf = ({ weather }: WeatherState) => weather.clouds.coverage;

describe('weather over time', () => {
  it('starts as the entry at time 0, or else fair', async () => {
    const fair = (await forecast([{ preset: 'builtin:fair' }]))(0).weather;
    assert.deepEqual(weatherAt(await sceneFrom({}), 0, [0, 0]).weather, fair);
    assert.deepEqual((await forecast([]))(0).weather, fair);
    assert.deepEqual((await forecast([change('wet', 5)]))(5).weather, fair);
    assert.equal(coverageOf((await forecast([change('dry', 5), change('wet')]))(0)), 1);
  });

  it('blends evenly, with transmittances and densities in log space', async () => {
    const at = await forecast([change('dry'), change('wet', 10, { blendSeconds: 20 })]);
    const states = [10, 15, 20, 25, 30].map((time) => at(time));
    assertClose(states.map(coverageOf), [0, 0.25, 0.5, 0.75, 1]);
    assertClose(
      states.map(({ weather }) => weather.shadow.sunThrough),
      [0.04, 0.08, 0.16, 0.32, 0.64],
    );
    assertClose([1e4 * at(20).weather.fog.density, ...at(20).weather.clouds.wind], [1, 20, 10]);
  });

  it('blends from a density of 0 without a jump at either end', async () => {
    const at = await forecast([change('white'), change('wet', 0, { blendSeconds: 1 })]);
    assertClose(
      [0, 1e-6, 0.5, 1 - 1e-6].map((time) => 1e3 * at(time).weather.fog.density),
      [0, 0, 0.03064, 1],
      1e-4,
    );
  });

  it('takes over from a blend that has not finished', async () => {
    const at = await forecast([
      change('dry'),
      change('wet', 0, { blendSeconds: 40 }),
      change('dry', 20, { blendSeconds: 10 }),
    ]);
    assertClose(
      [20, 25, 30, 35].map((time) => coverageOf(at(time))),
      [0.5, 0.3125, 0, 0],
    );
  });

  it('keeps the objects that have not changed', async () => {
    const at = await forecast([change('dry'), change('wet', 10), change('white', 100, eastward)]);
    assert.equal(at(15), at(15));
    assert.equal(at(15).weather, at(15, [5, 5]).weather);
    assert.equal(at(30).weather, at(40).weather);
    assert.equal(at(30).front?.behind, at(40).front?.behind);
    assert.equal(at(15).weather.sun, at(16).weather.sun);
    assert.notEqual(at(15).weather.clouds, at(16).weather.clouds);
  });

  it('lets rain fall from a coverage of 0.8, and never without a deck', async () => {
    const changes = [change('dry'), change('wet', 0, { blendSeconds: 100 })];
    const at = await forecast(changes);
    assertClose(
      [79, 80, 85, 90, 100].map((time) => at(time).rain),
      [0, 0, 0.34, 0.72, 0.8],
    );
    assert.ok(at(80).wetness === 0 && at(90).wetness > 0);
    const { rain, wetness } = (await forecast(changes, { clouds: { mode: 'none' } }))(200);
    assert.deepEqual([rain, wetness], [0, 0]);
  });

  it('wets the ground in 45 s and dries it in six times that', async () => {
    const at = await forecast([change('dry'), change('wet', 10, atOnce), change('dry', 1000, atOnce)]);
    const expected = [0, 1 - Math.exp(-1), 1 - Math.exp(-3), 1, Math.exp(-3)];
    assertClose(
      [10, 25, 55, 1000, 1270].map((time) => at(time).wetness),
      expected,
    );
  });

  it('opens on settled snow, which rain melts faster than dry weather does', async () => {
    const coverUnder = async (name: Name) => {
      const at = await forecast([change('white'), change(name, 10, atOnce)]);
      return [at(0).snowCover, at(130).snowCover];
    };
    assertClose([...(await coverUnder('dry')), ...(await coverUnder('wet'))], [1, Math.exp(-0.5), 1, Math.exp(-3)]);
  });

  it('integrates the wind', async () => {
    const at = await forecast([change('dry'), change('wet', 10, { blendSeconds: 20 })]);
    assertClose(
      [0, 10, 20, 40].flatMap((time) => at(time).drift),
      [0, 0, 100, 0, 250, 50, 800, 400],
    );
  });
});

describe('a front', () => {
  it('crosses the origin at its time, and places further on later', async () => {
    const at = await forecast([change('dry'), change('wet', 50, eastward)]);
    assertClose(
      [40, 45, 50, 60].map((time) => coverageOf(at(time))),
      [0, 0.15625, 0.5, 1],
    );
    assertClose(coverageOf(at(80, [3000, 777])), 0.5);
    assertClose(at(100, [3000, 0]).wetness, at(70).wetness);
    assert.ok(at(70).wetness > 0.5 && at(70, [3000, 0]).wetness === 0);
    assert.deepEqual(at(70, [3000, 0]).drift, at(70).drift);
  });

  it('is described so that the weather anywhere can be worked out, until later weather replaces it', async () => {
    const front = { bearingDegrees: 200, speed: 100, width: 5000 };
    const at = await forecast([change('dry'), change('wet', 50, { front }), change('white', 55, { blendSeconds: 20 })]);
    const { ahead, behind, normal, offset, width } = at(60).front ?? assert.fail();
    for (const place of [
      [0, 0],
      [900, -2000],
      [0, 9000],
    ] as Vec2[]) {
      const share = ease(0.5 + (offset - place[0] * normal[0] - place[1] * normal[1]) / width);
      assertClose(blendWeather(ahead, behind, share).clouds.wind, at(60, place).weather.clouds.wind);
    }
    assert.ok(normal[0] < 0 && normal[1] < -0.9);
    assert.equal(at(75).front, undefined);
  });

  it('hands over to the next one with no jump in the distance', async () => {
    const at = await forecast([change('dry'), change('wet', 50, eastward), change('dry', 250, eastward)]);
    const farWest = timesTo(300, 1500).map((time) => at(time).front?.behind.clouds.coverage ?? NaN);
    assert.deepEqual([farWest[0], farWest.at(-1)], [1, 0]);
    assert.ok(largestStep(farWest) < 0.03);
  });

  it('and any mix of changes is continuous, within bounds, and the same in any order', async () => {
    const how = fc.oneof(
      fc.record({ blendSeconds: fc.integer({ min: 10, max: 60 }) }),
      fc.record({ front: fc.record({ bearingDegrees: fc.nat(359), speed: fc.integer({ min: 50, max: 500 }) }) }),
    );
    const changes = fc.array(fc.tuple(fc.constantFrom<Name>('dry', 'wet', 'white'), fc.nat(80), how), { maxLength: 5 });
    const coordinate = fc.integer({ min: -9000, max: 9000 });
    const property = fc.property(changes, fc.tuple(coordinate, coordinate), async (drawn, place) => {
      const written = drawn.map((parts) => change(...parts));
      const at = await forecast(written);
      const states = timesTo(108, 1080).map((time) => at(time, place));
      for (const values of [states.map(coverageOf), states.map((s) => s.wetness), states.map((s) => s.snowCover)]) {
        assert.ok(largestStep(values) < 0.03 && values.every((value) => value >= 0 && value <= 1));
      }
      assert.ok(largestStep(states.map(({ drift }) => drift[0])) < 3.1);
      const fresh = await forecast(written);
      assert.deepEqual([fresh(108, place), fresh(54, place)], [states[1080], states[540]]);
    });
    await fc.assert(property, { seed: 4, numRuns: 25 });
  });
});

describe('the colour of a light', () => {
  it('is white by default, and else colour times temperature times intensity', () => {
    const { sun } = weatherFields.default;
    assert.deepEqual(lightColor(sun), [1, 1, 1]);
    const [red, green] = colorOfTemperature(3000);
    assertClose(lightColor({ ...sun, color: [1, 0.5, 0], temperature: 3000, intensity: 2 }), [2 * red, green, 0]);
  });

  it('goes from red to blue at an even luminance', () => {
    const colors = [1700, 2856, 5799, 5801, 9000, 25_000].map(colorOfTemperature);
    assertClose(
      colors.map((color) => dot(color, [0.2126, 0.7152, 0.0722])),
      [1, 1, 1, 1, 1, 1],
    );
    const blueness = colors.map(([red, , blue]) => blue / red);
    assert.deepEqual(
      blueness,
      blueness.toSorted((a, b) => a - b),
    );
    assertClose([...(colors[2] ?? []), blueness[1] ?? NaN], [1, 1, 1, 0.15], 0.02);
  });
});
