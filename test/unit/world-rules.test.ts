import assert from 'node:assert/strict';
import { builtinReferences } from '../../schemas/builtins';
import { defaultPreset } from '../../schemas/preset';
import type { ProblemCode } from '../../schemas/problem';
import type { Weather } from '../../schemas/weather';
import { fairWeather } from '../../schemas/weather/fair';
import { codesIn, load, loadScene, onlyProblem, sceneFile, type Files } from './memory-assets';
import { heightPng, sceneFrom } from './world-scenes';

const png = heightPng(8, 8, (column, row) => 1000 * column + row);
const weatherFile = '/a.storm-weather.json';

describe('a faulty scene', () => {
  const place = (key: string) => `"clock": { "place": {\n${key}\n} }`;
  const faults: [text: string, code: ProblemCode, message: RegExp, files?: Files][] = [
    [place('"latitude": 91'), 'out-of-range', /is 91\. It must be from -90 to 90/],
    [place('"latitude": -90.5'), 'out-of-range', /is -90\.5/],
    [place('"longitude": 262'), 'out-of-range', /-180 to 180/],
    ...[
      '2023-02-29',
      '1900-02-29',
      '2024-13-01',
      '2024-04-31',
      '2024-05-00',
      '05/06/2024',
      '0024-05-06',
      '',
      '2401-01-01',
    ].map((date): (typeof faults)[number] => [place(`"date": "${date}"`), 'bad-date', /year-month-day/]),
    [place('"utcOffsetHours": 5'), 'time-zone', /near -7/],
    ['"clock": { "dawn": 7,\n"dusk": 5 }', 'dusk-before-dawn', /not after "clock.dawn" at 7/],
    ['"clock": {\n"dawn": 18 }', 'dusk-before-dawn', /is 18/],
    ['"clock": { "dawn": 0,\n"dusk": 24 }', 'dusk-before-dawn', /midnight sun/],
    ['"clock": { "place": {},\n"sunYawDegrees": 0 }', 'unused-key', /real sun/],
    ['"weather": [{ "front": {},\n"blendSeconds": 4 }]', 'unused-key', /its front/],
    ['"weather": [{\n"preset": "builtin:strom" }]', 'missing-reference', /builtin:storm/],
    ['"weather": [{\n"preset": "b.storm.json" }]', 'wrong-kind', /is a preset, not a weather/],
    ['"terrain": {\n"size": [500, 500] }', 'unused-key', /no "terrain.image"/],
    ['"terrain": { "image": "h.png",\n"hills": 5 }', 'unused-key', /gives the heights/, { '/h.png': png }],
    ['"terrain": {\n"image": "h.png" }', 'bad-image', /damaged/, { '/h.png': png.slice(0, -20) }],
    ['"terrain": {\n"image": "h.png" }', 'bad-image', /damaged/, { '/h.png': png.with(50, (png[50] ?? 0) ^ 4) }],
    ['"terrain": {\n"image": "h.png" }', 'missing-reference', /no file "h.png"/],
    ['"cameras": [{ "keys": [{ "time": 3,\n"position": [0, 0, 6000] }] }]', 'camera-target', /at 3 s/],
  ];
  for (const [text, code, message, files] of faults) {
    it(`gets ${code} on the line of ${text.split('\n')[1]}`, async () => {
      assert.equal(onlyProblem(await load({ [sceneFile]: `{ ${text} }`, ...files }), code, message).line, 2);
    });
  }

  it('is not one with a pole, a leap day, a short date or a time zone across the date line', async () => {
    const places = [{ latitude: -90 }, { date: '2000-02-29' }, { date: ' 2024/5/6' }, { utcOffsetHours: 0 }];
    for (const place of [...places, { longitude: -157, utcOffsetHours: 14 }]) {
      assert.deepEqual(codesIn(await loadScene({ clock: { place } })), []);
    }
  });

  it('is warned of strikes that leave the height image only by their tilt', async () => {
    const check = (lightning: object, others = {}) =>
      load({
        [sceneFile]: {
          layer: { bottom: 1000, height: 10_000 },
          storms: [{ preset: 'b.storm.json', position: [0, 1000] }],
          terrain: { image: 'h.png', size: [20_000, 9000] },
          ...others,
        },
        '/b.storm.json': {
          shape: { radius: 5000 },
          curves: { layerBottom: 0, layerTop: 1 },
          lightning: { strikeRadius: [0, 0.6], flash: { center: [0, 0, 0.2] }, strikeTilt: 0.25, ...lightning },
        },
        '/h.png': png,
      });
    // The ring reaches 3,000 m of the 3,500 m to the edge, and a bolt leans 750 m in its drop of 3,000 m.
    onlyProblem(await check({}), 'strikes-off-terrain', /up to 250 m beyond/);
    onlyProblem(await check({ enabled: false }, { cues: [{ action: 'playLightning' }] }), 'strikes-off-terrain', /250/);
    for (const safe of [{ strikeTilt: 0.1 }, { enabled: false }, { strikeTimes: [] }]) {
      assert.deepEqual(codesIn(await check(safe)), []);
    }
  });
});

describe('the optional keys of a scene', () => {
  it('are absent unless written, and then have defaults of their own', async () => {
    const { clock, weather } = await sceneFrom({ clock: { hour: 3 }, weather: [{}, { front: { speed: 5 } }] });
    assert.deepEqual(['place' in clock, ...weather.map((change) => change.front?.width)], [false, undefined, 10_000]);
    assert.equal((await sceneFrom({ clock: { place: { longitude: 139 } } })).clock.place?.utcOffsetHours, 9);
  });

  it('can be set by overrides, which start from the fair weather of a scene that names none', async () => {
    const overrides = [
      { path: 'clock.place.latitude', value: 50 },
      { path: 'weather.0.preset.clouds.wind.1', value: 77 },
    ];
    const { scene, problems } = await load({ [sceneFile]: {} }, { overrides });
    assert.deepEqual([problems, scene?.clock.place?.latitude], [[], 50]);
    const clouds = { ...fairWeather.clouds, wind: [fairWeather.clouds.wind[0], 77] };
    assert.deepEqual(scene?.weather[0]?.preset, { ...fairWeather, clouds });
  });
});

describe('a weather file', () => {
  it('extends another, and is shown over the default storm', async () => {
    const { scene, value } = await load({
      [weatherFile]: { extends: 'b.storm-weather.json', fog: { density: 0.01 } },
      '/b.storm-weather.json': { fog: { density: 0.02, heightFalloff: 7 } },
    });
    const { fog, shadow } = value as Weather;
    assert.deepEqual([fog.density, fog.heightFalloff, shadow.sunThrough], [0.01, 7, 0.44]);
    assert.deepEqual([scene?.weather[0]?.preset, scene?.storms[0]?.preset], [value, defaultPreset]);
  });

  it('has five built-in ones to start from', async () => {
    const names = ['clear', 'fair', 'overcast', 'snow', 'storm'].map((name) => `builtin:${name}`);
    assert.deepEqual(builtinReferences('weather'), names);
    for (const name of names) assert.deepEqual(codesIn(await load({ [weatherFile]: { extends: name } })), []);
  });

  it('is warned of snow that cannot fall', async () => {
    const under = (coverage: number) => load({ [weatherFile]: { snow: { intensity: 1 }, clouds: { coverage } } });
    onlyProblem(await under(0.8), 'nothing-falls', /No snow falls/);
    assert.deepEqual(codesIn(await under(0.81)), []);
  });
});
