import assert from 'node:assert/strict';
import { assertClose } from './close-to';
import { codesIn, loadScene, onlyProblem } from './memory-assets';
import { lifeOf, type Life } from './runtime-scenes';

const hidden = { state: 'hidden' };
const quiet = { lightning: { enabled: false } };

function assertLifecycle({ at }: Life, time: number, state: string, weightGrownFrayed: number[]): void {
  const { lifecycle } = at(time);
  assert.equal(lifecycle.state, state);
  assertClose([lifecycle.weight, lifecycle.grown, lifecycle.frayed], weightGrownFrayed, 1e-9);
}

describe('runtime: formation', () => {
  it('forms in 13 s and dissolves in 10 s', async () => {
    const life = await lifeOf({
      preset: quiet,
      storm: hidden,
      cues: [
        [2, 'create'],
        [20, 'dissolve'],
      ],
    });
    assertLifecycle(life, 1.9, 'hidden', [0, 0, 0]);
    assertLifecycle(life, 5.25, 'forming', [0.25, 0.25, 0]);
    assertLifecycle(life, 15, 'mature', [1, 1, 0]);
    assertLifecycle(life, 27, 'dissolving', [0.3, 1, 0.7]);
    assertLifecycle(life, 30, 'hidden', [0, 0, 0]);
    assert.deepEqual(life.events(100), [
      { time: 15, event: 'formationComplete', storm: 'storm-1' },
      { time: 30, event: 'dissolutionComplete', storm: 'storm-1' },
    ]);
  });

  it('goes on from the present weight when it is reversed, and reports only what completes', async () => {
    const preset = { ...quiet, formation: { createSeconds: 10, dissolveSeconds: 5 } };
    const life = await lifeOf({
      preset,
      storm: hidden,
      cues: [
        [0, 'create'],
        [8, 'dissolve'],
        [10, 'create'],
      ],
    });
    assertLifecycle(life, 8, 'dissolving', [0.8, 0.8, 0]);
    assertLifecycle(life, 10, 'forming', [0.4, 0.8, 0.5]);
    assertLifecycle(life, 13, 'forming', [0.7, 0.7 / 0.75, 0.25]);
    assert.deepEqual(life.events(100), [{ time: 16, event: 'formationComplete', storm: 'storm-1' }]);
  });

  it('shows and hides at once with no event, and ignores a command that is already fulfilled', async () => {
    const life = await lifeOf({
      preset: quiet,
      storm: hidden,
      cues: [
        [1, 'dissolve'],
        [2, 'create'],
        [3, 'showMature'],
        [4, 'create'],
        [5, 'hide'],
      ],
    });
    assert.deepEqual(
      [1, 2.5, 3, 4, 5].map((time) => life.at(time).lifecycle.state),
      ['hidden', 'forming', 'mature', 'mature', 'hidden'],
    );
    assert.deepEqual(life.events(100), []);
  });

  it('takes a new duration from the present weight on, and none under 0.1 s', async () => {
    const life = await lifeOf({
      preset: quiet,
      cues: [
        [0, 'dissolve'],
        [4, 'setDissolveSeconds', { seconds: 20 }],
        [4, 'setCreateSeconds', { seconds: 0 }],
      ],
    });
    assertLifecycle(life, 10, 'dissolving', [0.3, 1, 0.7]);
    assert.deepEqual(life.at(10).formation, { createSeconds: 0.1, dissolveSeconds: 20 });
    assert.equal(life.events(100)[0]?.time, 16);
  });

  it('gives cues in order of time, then as written, to the storm named or to all', async () => {
    const cues: [number, string, object?][] = [
      [9, 'hide'],
      [3, 'hide'],
      [3, 'showMature', { storm: 'a' }],
    ];
    const [a, b] = await Promise.all(
      ['a', 'b'].map((id) => lifeOf({ storms: [{ id }, { id: id === 'a' ? 'b' : 'a' }], cues })),
    );
    assert.deepEqual([a?.at(3).lifecycle.weight, b?.at(3).lifecycle.weight, a?.at(9).lifecycle.weight], [1, 0, 0]);
  });
});

describe('runtime: motion', () => {
  const clocks = ({ at }: Life, time: number): number[] => [at(time).motion.time, at(time).motion.turned];

  it('is the time itself for a storm that is always mature, which also travels', async () => {
    const life = await lifeOf({ storm: { position: [100, 0], velocity: [2, -1] } });
    assert.deepEqual(clocks(life, 36_000.125), [36_000.125, 36_000.125]);
    assert.deepEqual(life.at(10).position, [120, -10]);
  });

  it('spins up and down with the weight', async () => {
    const life = await lifeOf({
      storm: hidden,
      cues: [
        [2, 'create'],
        [20, 'dissolve'],
      ],
    });
    // The area of a ramp of 13 s, then 5 s at full weight, then a ramp of 10 s.
    assertClose(clocks(life, 8.5), [8.5, 1.625]);
    assertClose(clocks(life, 20), [20, 11.5]);
    assertClose(clocks(life, 99), [99, 16.5]);
  });

  it('pauses, resumes, resets and takes a time', async () => {
    const life = await lifeOf({
      cues: [
        [5, 'pauseMotion'],
        [8, 'resumeMotion'],
        [10, 'resetMotion'],
        [12, 'setMotionTime', { seconds: 600 }],
      ],
    });
    assert.deepEqual(
      [7, 9, 11, 13].map((time) => clocks(life, time)),
      [
        [5, 5],
        [6, 6],
        [1, 1],
        [601, 601],
      ],
    );
    assert.deepEqual([life.at(7).motion.paused, life.at(8).motion.paused], [true, false]);
  });

  it("starts as enabled as the preset's, and while it is not, stops the rings but not the flow's clock", async () => {
    const preset = { motion: { enabled: false } };
    const { at } = await lifeOf({
      preset,
      cues: [
        [4, 'enableMotion'],
        [7, 'disableMotion'],
      ],
    });
    assert.deepEqual(
      [3, 5, 9].map((time) => [at(time).motion.enabled, at(time).motion.turned]),
      [
        [false, 0],
        [true, 1],
        [false, 3],
      ],
    );
    assert.equal(at(9).motion.time, 9);
  });
});

describe('runtime: the profile transport', () => {
  const keys = [{ time: 30 }, { time: 2 }, { time: 10 }];
  const place = ({ at }: Life, time: number): unknown[] => {
    const { transport, time: playhead, from, to, blend } = at(time).profile;
    return [transport, playhead, from, to, blend];
  };

  it('plays from 0 by itself, blends neighbours in time, and holds at the end', async () => {
    const life = await lifeOf({ profile: { keys } });
    assert.deepEqual(place(life, 1), ['forward', 1, 1, 1, 0]);
    assert.deepEqual(place(life, 4), ['forward', 4, 1, 2, 0.25]);
    assert.deepEqual(place(life, 25), ['forward', 25, 2, 0, 0.75]);
    assert.deepEqual(place(life, 1e6), ['paused', 30, 0, 0, 0]);
  });

  it('loops in both directions, until it is told not to', async () => {
    const life = await lifeOf({
      profile: { keys, loop: true },
      cues: [
        [100, 'reverseProfile'],
        [120, 'loopProfile', { loop: false }],
      ],
    });
    assert.deepEqual(place(life, 66), ['forward', 6, 1, 2, 0.5]);
    assert.deepEqual(place(life, 115), ['reverse', 25, 2, 0, 0.75]);
    assert.deepEqual(place(life, 500), ['paused', 0, 1, 1, 0]);
  });

  it('holds the blend on pause, and goes back to the selected key on stop', async () => {
    const life = await lifeOf({
      profile: { keys },
      cues: [
        [6, 'pauseProfile'],
        [7, 'selectProfileKey', { key: 2 }],
        [9, 'stopProfile'],
        [12, 'playProfile'],
      ],
    });
    assert.deepEqual(place(life, 8), ['paused', 6, 1, 2, 0.5]);
    assert.deepEqual(place(life, 11), ['stopped', 10, 2, 2, 0]);
    assert.deepEqual(place(life, 17), ['forward', 15, 2, 0, 0.25]);
  });

  it('takes a time within the sequence, and starts over when played from the end', async () => {
    const life = await lifeOf({
      profile: { keys },
      cues: [
        [0, 'stopProfile'],
        [1, 'setProfileTime', { seconds: 99 }],
        [5, 'playProfile'],
        [6, 'setProfileTime', { seconds: 19 }],
      ],
    });
    assert.deepEqual(place(life, 3), ['paused', 30, 0, 0, 0]);
    assert.deepEqual(place(life, 5.5), ['forward', 0.5, 1, 1, 0]);
    assert.deepEqual(place(life, 7), ['forward', 20, 2, 0, 0.5]);
  });

  it('stays stopped, and says why, with one key or no duration', async () => {
    for (const [stuck, reason] of [
      [[{}], /only one key/],
      [[{ time: 5 }, { time: 5 }], /same time/],
    ] as const) {
      const { profile } = (await lifeOf({ profile: { keys: stuck }, cues: [[1, 'playProfile']] })).at(2);
      assert.equal(profile.transport, 'stopped');
      assert.match(profile.cannotPlay ?? '', reason);
    }
    assert.equal((await lifeOf({ profile: { keys } })).at(2).profile.cannotPlay, undefined);
  });
});

describe('runtime: faults in cues', () => {
  it('refuses a storm that is not there, at its line', async () => {
    const text = '{ "storms": [{ "id": "main" }],\n"cues": [{ "action": "hide",\n"storm": "mian" }] }';
    assert.equal(onlyProblem(await loadScene(text), 'unknown-storm', /Did you mean "main"/).line, 3);
  });

  it('says what a value that is out of reach acts as', async () => {
    const short = onlyProblem(
      await loadScene({ cues: [{ action: 'setCreateSeconds', seconds: 0 }] }),
      'clamped',
      /acts as 0.1/,
    );
    assert.equal(short.actsAs, 0.1);
    onlyProblem(await loadScene({ cues: [{ action: 'selectProfileKey', key: 1 }] }), 'clamped', /acts as 0/);
    onlyProblem(await loadScene({ cues: [{ action: 'setDissolveSeconds' }] }), 'clamped', /is 0 and acts as 0.1/);
  });

  it('warns of cues and values that do nothing', async () => {
    onlyProblem(await loadScene({ cues: [{ time: 5, action: 'create' }] }), 'idle-cue', /"state": "hidden"/);
    onlyProblem(await loadScene({ cues: [{ seconds: 5, action: 'hide' }] }), 'idle-cue', /takes no "seconds"/);
    onlyProblem(await loadScene({ cues: [{ action: 'playProfile' }] }), 'cannot-play', /only one key/);
    const sound = [{ time: 5, action: 'create' }, { action: 'hide' }, { action: 'setMotionTime', seconds: 5 }];
    assert.deepEqual(codesIn(await loadScene({ cues: sound })), []);
  });
});
