import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { cloudFieldOf } from '../../engine/runtime/field/cloud-field';
import { Runtime } from '../../engine/runtime/runtime';
import { add, scale, subtract } from '../../engine/runtime/vector';
import type { Vec3 } from '../../schemas/field';
import { load, sceneFile } from './memory-assets';
import { defined } from './defined';

async function runtimeOf(content: object, clouds: object = { coverage: 0, wind: [10, 0] }) {
  const { scene, problems } = await load({
    [sceneFile]: { storms: [], weather: [{ preset: 'a.storm-weather.json' }], ...content },
    '/a.storm-weather.json': { clouds },
  });
  assert.ok(scene, JSON.stringify(problems));
  return Object.assign(new Runtime(scene), { field: cloudFieldOf(scene) });
}

const twoClouds = { clouds: { instances: [0, 9000].map((east) => ({ position: [east, 0, 1500], size: 2000 })) } };

describe('cloud queries', () => {
  it('name the placed cloud at a point, which the wind carries off', async () => {
    const runtime = await runtimeOf(twoClouds);
    assert.deepEqual(runtime.cloudsAt([9000, 0, 1700]), [{ kind: 'instance', index: 1 }]);
    for (const clear of [
      [4500, 0, 1700],
      [0, 0, 1300],
      [0, 0, 3500],
    ])
      assert.deepEqual(runtime.cloudsAt(clear as Vec3), []);
    runtime.advance(450);
    assert.deepEqual(runtime.cloudsAt([9000, 0, 1700]), []);
    assert.deepEqual(runtime.cloudsAt([4500, 0, 1700]), [{ kind: 'instance', index: 0 }]);
  });

  it('find the first cloud on a line, from either end', async () => {
    const runtime = await runtimeOf(twoClouds);
    const [west, east]: [Vec3, Vec3] = [
      [-5000, 0, 1700],
      [20_000, 0, 1700],
    ];
    const [outward, back] = [runtime.firstCloudBetween(west, east), runtime.firstCloudBetween(east, west)];
    assert.deepEqual(
      [outward, back].map((hit) => hit?.kind === 'instance' && hit.index),
      [0, 1],
    );
    assert.ok(Math.abs(defined(outward).distance - 4100) < 400);
    assert.equal(runtime.isSightBlocked(west, [-1500, 0, 1700]), false);
    assert.equal(runtime.isSightBlocked([-5000, 0, 1000], [20_000, 0, 1000]), false);
    assert.equal(runtime.isSightBlocked([0, 0, 0], [0, 0, 9000]), true);
    assert.equal(runtime.firstCloudBetween([0, 0, 1700], [0, 0, 1700])?.distance, 0);
  });

  it('let a long line sag toward the curved ground', async () => {
    const runtime = await runtimeOf(twoClouds);
    const isBlockedAt = (altitude: number) => runtime.isSightBlocked([0, -200_000, altitude], [0, 200_000, altitude]);
    assert.deepEqual([1700, 1700 + 3145].map(isBlockedAt), [false, true]);
  });

  it('tell a storm from its rain, and follow a command at once', async () => {
    const runtime = await runtimeOf({ storms: [{ id: 'main' }] });
    assert.deepEqual(runtime.cloudsAt([0, 0, 5000]), [{ kind: 'storm', id: 'main' }]);
    const underRain = (kinds?: ['storm']) =>
      [0, 1, 2, 3, 4, 5, 6, 7].map(
        (turn) =>
          runtime.firstCloudBetween([0, 0, 20], [9000 * Math.cos(turn), 9000 * Math.sin(turn), 20], { kinds })?.kind,
      );
    assert.ok(underRain().includes('rain') && !underRain(['storm']).includes('rain'));
    runtime.storm().hide();
    assert.deepEqual(runtime.cloudsAt([0, 0, 5000]), []);
  });

  it("lose scattered clouds in a storm's clearing, and keep placed ones", async () => {
    const clouds = { field: { count: 60, extent: 20_000 }, instances: [{ position: [0, 9000, 1500] }] };
    const runtime = await runtimeOf({ storms: [{ state: 'hidden' }], clouds });
    const found = () =>
      Array.from({ length: 61 }, (_, index) => runtime.field.cloud(index).position).flatMap(([x, y, z]) =>
        runtime.cloudsAt([x, y, z + 20], { kinds: ['field', 'instance'] }),
      );
    assert.equal(new Set(found().map((hit) => JSON.stringify(hit))).size, 61);
    runtime.storm().showMature();
    assert.deepEqual(found(), [{ kind: 'instance', index: 0 }]);
  });

  it('count the deck only where and when it is drawn, and throughout its band within a front', async () => {
    const overcast = { coverage: 1, altitude: 1000, thickness: 800 };
    const shareBlocked = async (content: object, clouds: object, top = 5000): Promise<number> => {
      const runtime = await runtimeOf(content, clouds);
      const easts = Array.from({ length: 100 }, (_, index) => 900 * index);
      return easts.filter((east) => runtime.isSightBlocked([east, 0, 0], [east, 0, top])).length / 100;
    };
    assert.equal(await shareBlocked({}, overcast), 1);
    assert.equal(await shareBlocked({}, overcast, 600), 0);
    assert.equal(await shareBlocked({ clouds: { mode: 'flat' } }, overcast), 1);
    assert.equal(await shareBlocked({ clouds: { mode: 'none' } }, overcast), 0);
    const few = await shareBlocked({}, { coverage: 0.06 });
    assert.ok(few > 0.03 && few < 0.35, `${few}`);
    const front = (time: number) => ({
      time,
      preset: 'builtin:overcast',
      front: { bearingDegrees: 90, width: 18_000 },
    });
    const under = (...fronts: object[]) => shareBlocked({ weather: [{ preset: 'builtin:clear' }, ...fronts] }, {});
    assert.deepEqual([await under(front(86_400)), await under(front(0))], [0, 0.11]);
    assert.equal(await under(front(86_400), front(90_000)), 1);
  });

  it('block a line wherever a point on it has cloud, no later than at that point', async () => {
    const runtime = await runtimeOf(
      { storms: [{}], clouds: { field: { count: 3000, extent: 70_000 } } },
      { stormClearing: 1 },
    );
    const across = fc.integer({ min: -15_000, max: 15_000 });
    const point = fc.tuple(
      across,
      across,
      fc.integer({ min: 0, max: 14_000 }).map((z) => (z * z) / 14_000),
    );
    let cloudy = 0;
    const property = fc.property(point, point, fc.integer({ min: 0, max: 100 }), (from, to, percent) => {
      const [share, way] = [percent / 100, subtract(to, from)];
      const on = add(from, scale(way, share));
      on[2] -= ((way[0] ** 2 + way[1] ** 2) / (2 * 6_360_000)) * share * (1 - share);
      if (runtime.cloudsAt(on).length === 0) return;
      cloudy++;
      assert.ok(defined(runtime.firstCloudBetween(from, to)).distance <= share * Math.hypot(...way) + 1e-6);
    });
    await fc.assert(property, { seed: 1, numRuns: 1500 });
    assert.ok(cloudy > 200);
  });

  it('refuse what is no point, no kind or too long a line', async () => {
    const runtime = await runtimeOf({});
    for (const point of [[0, 0], [0, NaN, 0], ['0', 0, 0], undefined])
      assert.throws(() => runtime.cloudsAt(point as Vec3), /three finite/);
    assert.throws(() => runtime.cloudsAt([0, 0, 0], { kinds: ['storms' as 'storm'] }), /"kinds" must be/);
    assert.throws(() => runtime.isSightBlocked([0, 0, 0], [2e6, 0, 0]), /limited to 1000000 m/);
  });
});
