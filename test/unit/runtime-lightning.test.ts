import assert from 'node:assert/strict';
import type { Terrain } from '../../engine/runtime/terrain';
import { assertClose } from './close-to';
import { lifeOf, type Setup } from './runtime-scenes';

const pulse = [
  [0, 1],
  [0.1, 0.2],
  [0.3, 0.8],
  [0.4, 0.8],
  [1, 0],
];
const regular = { duration: 2, repeatDelay: [3, 3], pulse, strikeTimes: [0.2], strikeProbability: 1 };
/** The flash is 1,000 m east and 2,000 m north of the axis, at 3,000 m. */
const pinned = { ...regular, strikeRadius: [0, 0], flash: { center: [0.2, 0.4, 0.2] } };

const share = <Item>(items: Item[], holds: (item: Item) => boolean): number =>
  items.filter(holds).length / items.length;

async function strikeOf(setup: Setup, lightning: object = {}, more: object = {}) {
  const life = await lifeOf({ ...setup, preset: { lightning: { ...pinned, ...lightning }, ...more } });
  return life.named('lightningStrike', 5)[0] ?? assert.fail('There was no strike.');
}

describe('runtime: lightning', () => {
  it('pauses, then reports the start, each peak, the cue, the strike and the finish', async () => {
    const { events } = await lifeOf({ preset: { lightning: regular } });
    assert.deepEqual(
      events(8).map(({ time, event }) => `${time} ${event.replace('lightning', '')}`),
      ['3 Start', '3 Pulse', '3.4 Cue', '3.4 Strike', '3.6 Pulse', '5 Finish', '8 Start', '8 Pulse'],
    );
  });

  it('follows the pulse curve, and lists the strikes of the running sequence', async () => {
    const { at, named } = await lifeOf({ preset: { lightning: pinned } });
    assert.deepEqual(at(2.9).lightning, { playing: true, strikes: [] });
    const { flash, strikes } = at(9.4).lightning;
    assertClose([flash?.sequence ?? NaN, flash?.phase ?? NaN, flash?.pulse ?? NaN], [1, 0.7, 0.4]);
    assert.deepEqual(flash?.center, [0.2, 0.4, 0.2]);
    assertClose(
      strikes.map(({ age }) => age),
      [1],
    );
    assert.deepEqual(strikes[0]?.ground, named('lightningStrike', 10)[1]?.ground);
    assert.deepEqual([at(8.3).lightning.strikes, at(10).lightning.flash], [[], undefined]);
  });

  it('plays at once when told to, even if it is not enabled, and finishes a sequence that is cut short', async () => {
    const { at, events } = await lifeOf({
      preset: { lightning: { ...regular, enabled: false, pulse: 0, strikeTimes: [] } },
      cues: [
        [10, 'playLightning'],
        [11, 'playLightning'],
        [17, 'stopLightning'],
      ],
    });
    assert.deepEqual(
      events(100).map((event) => [
        event.time,
        'sequence' in event && event.sequence,
        'interrupted' in event && event.interrupted,
      ]),
      [
        [10, 0, false],
        [11, 0, true],
        [11, 1, false],
        [13, 1, false],
        [16, 2, false],
        [17, 2, true],
      ],
    );
    assert.deepEqual(
      [9, 14, 17].map((time) => at(time).lightning.playing),
      [false, true, false],
    );
  });

  it('comes one pause after half the weight, scaled by it, and goes with it', async () => {
    const { at, named } = await lifeOf({
      preset: { lightning: regular, formation: { createSeconds: 20, dissolveSeconds: 8 } },
      storm: { state: 'hidden' },
      cues: [
        [0, 'create'],
        [20, 'dissolve'],
      ],
    });
    assert.deepEqual(
      named('lightningStart', 100).map(({ time }) => time),
      [13, 18, 23],
    );
    assertClose(at(13).lightning.flash?.pulse ?? NaN, 0.65);
    assert.deepEqual(named('lightningFinish', 100).at(-1), {
      time: 24,
      event: 'lightningFinish',
      storm: 'storm-1',
      sequence: 2,
      interrupted: true,
    });
  });

  it('draws pauses evenly from the range, strikes as often as asked, and points evenly over the ring', async () => {
    const lightning = { repeatDelay: [2, 10], strikeProbability: 0.3, strikeRadius: [0.2, 0.6] };
    const { named } = await lifeOf({ preset: { lightning } });
    const starts = named('lightningStart', 30_000);
    const pauses = starts.slice(1).map(({ time }, index) => time - (starts[index]?.time ?? NaN) - 1);
    assert.ok(pauses.every((pause) => pause > 2 - 1e-6 && pause < 10 + 1e-6));
    assertClose(
      [3, 6, 8].map((limit) => share(pauses, (pause) => pause < limit)),
      [0.125, 0.5, 0.75],
      0.02,
    );
    assertClose(
      share(named('lightningCue', 30_000), ({ strikes }) => strikes),
      0.3,
      0.02,
    );

    const radii = starts.map(({ position: [east, north] }) => Math.hypot(east, north));
    assert.ok(radii.every((radius) => radius >= 1000 && radius <= 3000));
    // (2² − 1²) / (3² − 1²) of the ring's area lies within 2 km.
    assertClose(
      share(radii, (radius) => radius < 2000),
      3 / 8,
      0.02,
    );
    assertClose(
      share(starts, ({ position: [east, north] }) => east > 0 && north < 0),
      0.25,
      0.02,
    );
  });

  it('places a sequence by the seed, the id and its number alone', async () => {
    const places = async (setup: Setup): Promise<unknown[]> =>
      (await lifeOf(setup))
        .named('lightningStart', 200)
        .slice(0, 5)
        .map(({ position }) => position);
    const usual = await places({});
    assert.equal(new Set(usual.map(String)).size, 5);
    assert.deepEqual(
      await places({
        cues: [
          [1, 'playLightning'],
          [1.5, 'playLightning'],
        ],
      }),
      usual,
    );
    assert.deepEqual(await places({ preset: { lightning: { strikeProbability: 0 } } }), usual);
    assert.notDeepEqual(await places({ preset: { seed: 5 } }), usual);
    assert.notDeepEqual(await places({ storm: { id: 'storm-2' } }), usual);
  });

  it('is found as easily after thirty days of the shortest sequences', async () => {
    const { at } = await lifeOf({ preset: { lightning: { duration: 0.05, repeatDelay: [0, 0] } } });
    assert.equal(at(2_592_000.01).lightning.flash?.sequence, 51_840_000);
  });
});

describe('runtime: where a bolt lands', () => {
  const lean = ({ root, ground }: { root: number[]; ground: number[] }): number =>
    Math.hypot(...[0, 1].map((axis) => (ground[axis] ?? NaN) - (root[axis] ?? NaN)));

  it('starts at the flash, in axes that the wind does not turn, where the storm then is', async () => {
    const storm = { position: [50, 0], velocity: [0, 100] };
    const strike = await strikeOf({ storm }, {}, { shape: { radius: 5000, windDegrees: 200 } });
    assertClose(strike.root, [1050, 2340, 3000]);
    assertClose([lean(strike), strike.ground[2]], [750, 0]);
  });

  it('holds the root inside the slab at its radius', async () => {
    const heightWith = async (curves: object): Promise<number> =>
      (await strikeOf({}, { flash: { center: [0.3, 0.4, 0.2] } }, { curves })).root[2];
    assertClose(
      await heightWith({
        layerBottom: [
          [0, 0],
          [1, 0.8],
        ],
      }),
      5000,
    );
    assertClose(await heightWith({ layerTop: 0.1 }), 2000);
    assertClose(await heightWith({ layerBottom: 0.6, layerTop: 0.5 }), 7000);
  });

  it('leans each strike of a sequence its own way, from one root', async () => {
    const life = await lifeOf({ preset: { lightning: { ...regular, strikeTimes: [0.2, 0.5] } } });
    const [first, second] = life.named('lightningStrike', 5);
    assert.deepEqual(first?.root, second?.root);
    assert.notDeepEqual(first?.ground, second?.ground);
    assert.notEqual(first?.seed, second?.seed);
  });

  it('lands on the terrain under the leaned point, else under the root, else at Z = 0', async () => {
    const slope: Terrain = { heightAt: (east) => east };
    const onSlope = await strikeOf({ terrain: slope });
    assertClose([lean(onSlope), onSlope.ground[2]], [500, onSlope.ground[0]]);
    const peak: Terrain = {
      heightAt: (east, north) => (Math.hypot(east - 1000, north - 2000) < 100 ? 700 : undefined),
    };
    assertClose((await strikeOf({ terrain: peak })).ground, [1000, 2000, 700]);
    assertClose((await strikeOf({ terrain: { heightAt: () => undefined } })).ground, [1000, 2000, 0]);
  });
});
