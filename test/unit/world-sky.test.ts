import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { elevationOf } from '../../engine/runtime/clock';
import { radians } from '../../engine/runtime/math';
import { skyAt } from '../../engine/runtime/sky';
import { moonLightOf } from '../../engine/runtime/sky-ephemeris';
import { add, cross, dot, scale, subtract } from '../../engine/runtime/vector';
import type { Vec3 } from '../../schemas/field';
import { sceneFields } from '../../schemas/scene';
import type { Clock } from '../../schemas/scene/clock';
import { assertClose } from './close-to';
import { largestStep, stepsOf, timesTo } from './world-scenes';

const withClock = (clock: Partial<Clock>) => ({ clock: { ...sceneFields.default.clock, ...clock } });
const skyOf = (clock: Partial<Clock>) => skyAt(withClock(clock), 0);
const degreesBetween = (a: Vec3, b: Vec3) => Math.atan2(Math.hypot(...cross(a, b)), dot(a, b)) / radians(1);

function toward(azimuth: number, elevation: number): Vec3 {
  const level = Math.cos(radians(elevation));
  return [level * Math.sin(radians(azimuth)), level * Math.cos(radians(azimuth)), Math.sin(radians(elevation))];
}

function amongStars([x, y, pole]: Vec3[], rightAscension: number, declination: number): Vec3 {
  const [alongY, alongX, alongPole] = toward(rightAscension, declination);
  return add(add(scale(x as Vec3, alongX), scale(y as Vec3, alongY)), scale(pole as Vec3, alongPole));
}

const oklahoma = { latitude: 35.2, longitude: -97.4, date: '2024-05-25', utcOffsetHours: -5 };
const svalbard = (date: string) => ({ latitude: 78.22, longitude: 15.63, date, utcOffsetHours: 1 });

/** The 1,080 frames of a whole day in 36 seconds. */
function day(clock: Partial<Clock>) {
  const scene = withClock({ hour: 12, hoursPerSecond: 24 / 36, ...clock });
  return timesTo(36, 1080).map((time) => skyAt(scene, time));
}
const hourSteps = (skies: { hour: number }[]) => stepsOf(skies.map(({ hour }) => hour)).map((step) => (step + 24) % 24);
const turns = (directions: Vec3[]) => directions.slice(1).map((to, at) => degreesBetween(directions[at] as Vec3, to));

describe('the real sky', () => {
  // Worked out with PyEphem 4.1.4 at a pressure of 0: azimuth and elevation of the sun, then of the moon.
  const ephemeris = [
    ['2024-05-25', 20.25, 35.2, -97.4, -5, 294.099, 2.792, 104.276, -32.626],
    ['2024-04-08', 13.7, 32.78, -96.8, -5, 187.638, 64.632, 187.631, 64.625],
    ['2025-06-21', 0, 69.65, 18.96, 2, 349.466, 3.452, 51.658, -0.045],
    ['2025-12-21', 12, 78.22, 15.63, 1, 181.02, -11.663, 165.064, -16.243],
    ['2019-01-21', 21.5, -33.87, 151.21, 11, 232.228, -15.547, 54.562, 12.334],
    ['1969-07-20', 20.3, 51.48, 0, 0, 308.147, -2.401, 239.867, 15.68],
    ['2050-03-01', 5.75, 27.7, 85.32, 5.75, 93.192, -10.369, 346.057, -40.944],
    ['2000-02-29', 23.99, -90, 0, 0, 183.242, 7.549, 123.318, 20.17],
    ['1901-09-10', 18, 1.87, -157.4, 14, 275.054, 6.838, 283.654, -25.408],
    ['2099-11-05', 3, -54.8, -68.3, -3, 154.136, -16.096, 55.462, -5.018],
  ] as const;

  it('has sun and moon within 0.03° of an independent ephemeris, which a clock one minute out has not', () => {
    for (const [date, hour, latitude, longitude, utcOffsetHours, ...angles] of ephemeris) {
      const errors = (late: number) => {
        const { sun, moon } = skyOf({ hour: hour + late, place: { date, latitude, longitude, utcOffsetHours } });
        return [degreesBetween(sun, toward(angles[0], angles[1])), degreesBetween(moon, toward(angles[2], angles[3]))];
      };
      assertClose(errors(0), [0, 0], 0.03);
      assert.ok(Math.min(...errors(1 / 60)) > 0.1);
    }
  });

  it("has the sun of the worked example of NREL's Solar Position Algorithm (TP-560-34302), before refraction", () => {
    const place = { date: '2003-10-17', latitude: 39.742476, longitude: -105.1786, utcOffsetHours: -7 };
    assertClose(degreesBetween(skyOf({ hour: 12 + 30.5 / 60, place }).sun, toward(194.34024, 39.872046)), 0, 0.02);
  });

  it("has the moon of Meeus's example 47.a, once the parallax is added", () => {
    const [rightAscension, longitude, latitude, distance] = [134.68847, 133.167265, -3.229126, 368_409.7];
    const { moon, stars } = skyOf({ hour: 0, place: { ...oklahoma, date: '1992-04-12', utcOffsetHours: 0 } });
    const obliquity = radians(23.44);
    const [y, , z] = toward(longitude, latitude);
    const declination = Math.asin(z * Math.cos(obliquity) + y * Math.sin(obliquity)) / radians(1);
    const fromCentre = amongStars(stars, rightAscension, declination);
    assertClose(degreesBetween(moon, subtract(scale(fromCentre, distance), [0, 0, 6378])), 0, 0.03);
    assert.ok(degreesBetween(moon, fromCentre) > 0.3);
  });

  it('has Sirius where PyEphem does', () => {
    const { stars } = skyOf({ hour: 4, place: { ...oklahoma, date: '2000-01-02', utcOffsetHours: 0 } });
    assertClose(degreesBetween(amongStars(stars, 101.2901, -16.7178), toward(139.0312, 27.0287)), 0, 0.02);
  });

  it('dims the moon by its phase', () => {
    const lightAt = (apart: number) => moonLightOf(toward(0, 0), toward(apart, 0));
    assertClose([lightAt(180), lightAt(90), lightAt(0)], [1, 0.091, 0], 0.001);
    const lightOn = (date: string) => skyOf({ hour: 23, place: { ...oklahoma, date } }).moonLight;
    assert.ok(lightOn('2024-03-24') > 0.95 && lightOn('2024-04-08') < 0.001);
  });

  it('moves on to the next date at midnight', () => {
    const running = skyAt(withClock({ hour: 23, hoursPerSecond: 1, place: { ...oklahoma, date: '2023-12-31' } }), 3);
    const on = (date: string) => skyOf({ hour: 2, place: { ...oklahoma, date } }).moon;
    assertClose([running.hour, ...running.moon], [2, ...on('2024-01-01')]);
    assert.ok(degreesBetween(running.moon, on('2023-12-31')) > 5);
  });

  it('has polar day and polar night', () => {
    const signsOn = (date: string) => new Set(day({ place: svalbard(date) }).map(({ sun }) => Math.sign(sun[2])));
    assert.deepEqual([...signsOn('2025-06-21'), ...signsOn('2025-12-21')], [1, -1]);
    assert.equal(signsOn('2025-03-21').size, 2);
  });
});

describe("the artist's clock", () => {
  it('takes the sun evenly from east at dawn, through 58° in the south, to west at dusk', () => {
    const sunAt = (hour: number) => skyOf({ hour, dawn: 5, dusk: 21 }).sun;
    assertClose([5, 13, 21, 1].flatMap(sunAt), [1, 0, 0, ...toward(180, 58), -1, 0, 0, ...toward(0, -58)]);
    assertClose(turns([5, 9, 13, 17].map(sunAt)), [45, 45, 45]);
    assertClose(turns([18, 20, 0, 5].map((hour) => skyOf({ hour }).sun)), [30, 60, 75]);
  });

  it('turns clockwise, with a full moon opposite and the stars in step', () => {
    const { sun, moon, moonLight, stars } = skyOf({ hour: 18, sunYawDegrees: 90 });
    assertClose([...sun, ...moon, moonLight], [0, 1, 0, 0, -1, 0, 1]);
    assertClose(stars.flat(), [...sun, ...cross(toward(90, 32), sun), ...toward(90, 32)]);
  });

  it('keeps its speed through dawn and dusk and never turns back, however long the day', async () => {
    const property = fc.property(fc.integer({ min: 0, max: 11 }), fc.integer({ min: 12, max: 23 }), (dawn, dusk) => {
      for (const hour of [dawn, dusk]) {
        const [before = 0, after = 0] = turns([-1e-4, 0, 1e-4].map((by) => skyOf({ hour: hour + by, dawn, dusk }).sun));
        assertClose(after / before, 1, 0.01);
      }
      const total = turns(day({ dawn, dusk }).map(({ sun }) => sun)).reduce((sum, turn) => sum + turn);
      assertClose(total, 360);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

describe('a running clock', () => {
  const places = fc.option(
    fc.record({
      latitude: fc.integer({ min: -90, max: 90 }),
      longitude: fc.integer({ min: -180, max: 180 }),
      date: fc.integer({ min: 1, max: 12 }).map((month) => `2031-${month}-20`),
    }),
    { nil: undefined },
  );

  it('moves sun, moon and stars smoothly through a day of 1,080 frames, and ends where it began', async () => {
    const property = fc.property(places, fc.boolean(), fc.integer({ min: 0, max: 23 }), (place, paced, hour) => {
      const skies = day({ place, paced, hour });
      for (const path of [
        skies.map(({ sun }) => sun),
        skies.map(({ moon }) => moon),
        skies.map(({ stars }) => stars[0]),
      ]) {
        assertClose(
          path.map((direction) => Math.hypot(...direction)),
          path.map(() => 1),
        );
        assert.ok(Math.max(...turns(path)) < 1 && largestStep(turns(path)) < 0.07);
      }
      assert.ok(largestStep(skies.map(({ moonLight }) => moonLight)) < 0.002);
      assertClose(
        hourSteps(skies).reduce((sum, step) => sum + step),
        24,
      );
    });
    await fc.assert(property, { seed: 2, numRuns: 30 });
  });

  it('is three times slower in twilight if it is paced, and even if it is not', () => {
    for (const place of [undefined, oklahoma]) {
      const slowdowns = (paced: boolean) => {
        const skies = day({ place, paced });
        const steps = hourSteps(skies);
        const stepAt = (elevation: number) => steps[skies.findIndex(({ sun }) => elevationOf(sun) < elevation)] ?? NaN;
        return [20, 2, -8, -25].map((elevation) => (steps[0] ?? NaN) / stepAt(elevation));
      };
      assertClose(slowdowns(true), [1, 3, 3, 1], 0.01);
      assertClose(slowdowns(false), [1, 1, 1, 1]);
    }
  });

  it('has nothing to linger on in a polar summer with a high sun', () => {
    const unevenness = (date: string) =>
      largestStep(hourSteps(day({ paced: true, place: { ...svalbard(date), latitude: 85 } })));
    assert.ok(unevenness('2025-06-21') < 1e-9 && unevenness('2025-04-10') > 1e-5);
  });

  it('keeps its pace from one day into the next', () => {
    const scene = withClock({ hour: 20.4, hoursPerSecond: 1, paced: true, place: oklahoma });
    const [before = 0, after = 0] = hourSteps([23.99, 24, 24.01].map((time) => skyAt(scene, time)));
    assertClose(after / before, 1, 0.005);
  });

  it('gives the same object while it stands still, and the same sky whatever was asked before', () => {
    const still = withClock({ place: oklahoma });
    assert.equal(skyAt(still, 0), skyAt(still, 50));
    const running = () => withClock({ place: oklahoma, hoursPerSecond: 3, paced: true });
    const used = running();
    assert.notEqual(skyAt(used, 900), skyAt(used, 1));
    assert.deepEqual(skyAt(used, 41), skyAt(running(), 41));
  });
});
