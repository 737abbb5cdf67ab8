import assert from 'node:assert/strict';
import {
  load,
  loadFlow,
  loadPreset,
  loadProfile,
  onlyProblem,
  presetFile,
  presetIn,
  profileFile,
} from './memory-assets';

const keyLines = (...keys: object[]): string =>
  `{ "keys": [\n${keys.map((key) => JSON.stringify(key)).join(',\n')}\n] }`;
const sweep = (surface: string, mode: string) =>
  [0, 0.25, 0.5, 0.75, 1].map((y) => ({
    surface,
    mode,
    radius: 64,
    strength: 1,
    points: [
      [0, y],
      [1, y],
    ],
  }));

describe('profile rules', () => {
  it('allow 16 keys and not 17', async () => {
    assert.equal(presetIn(await loadProfile({ keys: Array(16).fill({}) })).profile.keys[15]?.time, 150);
    assert.equal(
      onlyProblem(await loadProfile(`\n${keyLines(...Array(17).fill({}))}`), 'limit', /17 entries.*16/).line,
      2,
    );
    onlyProblem(await loadProfile({ keys: [] }), 'wrong-type', /1 to 16/);
  });

  it('allow a key at 3,600 s and not after', async () => {
    assert.deepEqual((await loadProfile(keyLines({}, { time: 3600 }))).problems, []);
    assert.equal(onlyProblem(await loadProfile(keyLines({}, { time: 3600.5 })), 'limit', /limit is 3600/).line, 3);
  });

  it('warn of a sequence that cannot play, but not of a still profile', async () => {
    assert.equal(
      onlyProblem(await loadProfile(keyLines({ time: 4 }, { time: 4 })), 'cannot-play', /same time/).line,
      3,
    );
    onlyProblem(await loadProfile({ loop: true }), 'cannot-play', /one key/);
    assert.deepEqual((await loadProfile(keyLines({ time: 4 }))).problems, []);
  });

  it('warn of a key with no density, from its curves or its paint', async () => {
    const bare = { topCurve: 0, anvilCurve: 0 };
    const erased = { strokes: [...sweep('top', 'erase'), ...sweep('anvil', 'erase')] };
    for (const key of [bare, erased]) {
      assert.equal(onlyProblem(await loadProfile(keyLines({}, key)), 'empty-profile-key', /"keys.1"/).line, 3);
    }
    const paintedLongAgo = {
      ...bare,
      strokes: [...sweep('top', 'blend'), ...Array(20).fill(sweep('anvil', 'erase')[0])],
    };
    for (const key of [{ topCurve: 0 }, { ...bare, strokes: sweep('anvil', 'blend') }, paintedLongAgo]) {
      assert.deepEqual((await loadProfile(keyLines(key))).problems, []);
    }
  });

  it('warn of an authored anvil on a preset without one', async () => {
    const withKey = (key: object, strength = 0) =>
      load({ [presetFile]: { profile: 'a.storm-profile.json', anvil: { strength } }, [profileFile]: { keys: [key] } });
    for (const key of [{ anvilCurve: 0.7 }, { strokes: sweep('anvil', 'blend') }]) {
      assert.equal(onlyProblem(await withKey(key), 'unused-anvil-profile', /anvil.strength/).file, presetFile);
      assert.deepEqual((await withKey(key, 0.5)).problems, []);
    }
    assert.deepEqual((await withKey({ anvilCurve: 0, strokes: sweep('top', 'blend') })).problems, []);
  });
});

describe('flow map and lightning rules', () => {
  it('hold each layer at or above the one before', async () => {
    const result = await loadFlow({ layerHeights: [0.6, 0.2, 0.9] });
    onlyProblem(result, 'value-order', /acts as \[0.6, 0.6, 0.9\]/);
    assert.deepEqual(presetIn(result).flow.layerHeights, [0.6, 0.6, 0.9]);
  });

  it('put intervals and strike times in order', async () => {
    const result = await loadPreset({ lightning: { repeatDelay: [8, 2], strikeTimes: [0.7, 0.1] } });
    onlyProblem(result, 'value-order', /repeatDelay.*acts as \[2, 8\]/);
    const { repeatDelay, strikeTimes } = presetIn(result).lightning;
    assert.deepEqual(
      [repeatDelay, strikeTimes],
      [
        [2, 8],
        [0.1, 0.7],
      ],
    );
  });

  it('warn of lightning that is on and never flashes', async () => {
    onlyProblem(await loadPreset({ lightning: { pulse: 0 } }), 'no-flash', /pulse/);
    assert.deepEqual((await loadPreset({ lightning: { pulse: 0, enabled: false } })).problems, []);
  });
});
