import assert from 'node:assert/strict';
import type { LoadResult } from '../../schemas/load';
import { codesIn, load, loadPreset, loadScene, onlyProblem, presetFile, presetIn } from './memory-assets';

const withEnds = (ends: number[], motion = {}) =>
  loadPreset({ motion: { ...motion, rings: [...ends.map((end) => ({ end })), {}] } });
const endsIn = (result: LoadResult): number[] => presetIn(result).motion.rings.map(({ end }) => end);
const withLayers = (bottom: string, top: string) =>
  loadPreset(`{"curves": {"layerBottom": ${bottom}, "layerTop": ${top}}}`);

describe('ring rules', () => {
  it('take ends exactly 0.01 apart, and end the last ring at radiusScale', async () => {
    const result = await withEnds([0.06, 0.07, 0.08, 0.09], { radiusScale: 1.5 });
    assert.deepEqual(result.problems, []);
    assert.deepEqual(endsIn(result), [0.06, 0.07, 0.08, 0.09, 1.5]);
  });

  it('push back an end that has passed its neighbour, and keep the order of the rings', async () => {
    const result = await loadPreset({
      motion: { rings: [{ end: 0.5, speed: 9 }, { end: 0.3, speed: 8 }, { speed: 7 }] },
    });
    onlyProblem(result, 'ring-order', /"motion.rings.1.end" is 0.3 and acts as 0.51/);
    assert.deepEqual(endsIn(result), [0.5, 0.51, 1]);
    assert.deepEqual(
      presetIn(result).motion.rings.map(({ speed }) => speed),
      [9, 8, 7],
    );
  });

  it('leave room for the rings further out', async () => {
    const result = await withEnds([0.99, 0.99, 0.99]);
    assert.deepEqual(endsIn(result), [0.97, 0.98, 0.99, 1]);
    assert.deepEqual(codesIn(result), ['ring-order', 'ring-order']);
  });

  it('warn of an end on the last ring', async () => {
    const result = await loadPreset({ motion: { rings: [{ end: 0.3 }, { end: 0.6 }] } });
    onlyProblem(result, 'last-ring-end', /radiusScale/);
    assert.deepEqual(endsIn(result), [0.3, 1]);
  });

  it('hold the overlap to 90% of the narrowest ring, and warn if it was written', async () => {
    const written = await withEnds([0.3, 0.35], { boundaryOverlap: 0.1 });
    onlyProblem(written, 'clamped', /is 0.1 and acts as 0.045/);
    assert.equal(presetIn(written).motion.boundaryOverlap, 0.045);
    const unwritten = await withEnds([0.3, 0.32]);
    assert.deepEqual(unwritten.problems, []);
    assert.equal(presetIn(unwritten).motion.boundaryOverlap, 0.018);
  });

  it('count the last ring for the overlap only while it has a width', async () => {
    assert.equal(presetIn(await withEnds([0.5], { radiusScale: 0.52 })).motion.boundaryOverlap, 0.018);
    assert.equal(presetIn(await withEnds([0.5], { radiusScale: 0.2 })).motion.boundaryOverlap, 0.04);
  });

  it('warn of an empty height band', async () => {
    onlyProblem(await loadPreset({ motion: { heightMin: 0.62 } }), 'empty-height-band', /Nothing turns/);
    assert.deepEqual(codesIn(await loadPreset({ motion: { heightMin: 0.61 } })), []);
  });
});

describe('visibility rules', () => {
  it('say where the layer curves cross, and let them touch', async () => {
    onlyProblem(await withLayers('[[0, 0], [1, 1]]', '0.75'), 'layers-cross', /first at x = 0.75 and last at x = 1.00/);
    assert.deepEqual(codesIn(await withLayers('[[0, 0], [1, 0.75]]', '0.75')), []);
  });

  it('find a crossing that lies between keys', async () => {
    assert.deepEqual(codesIn(await withLayers('[[0, 0], [1, 0.9]]', '[[0, 0.01], [1, 0.91]]')), []);
    assert.deepEqual(codesIn(await withLayers('[[0, 0, "smooth"], [1, 0.9]]', '[[0, 0.01], [1, 0.91]]')), [
      'layers-cross',
    ]);
  });

  it('find a spike that is narrower than a table entry', async () => {
    assert.deepEqual(codesIn(await withLayers('[[0.5, 0], [0.5001, 1], [0.5002, 0]]', '0.9')), ['layers-cross']);
  });

  it('say why a storm is invisible', async () => {
    onlyProblem(await loadPreset({ density: { amount: 0 } }), 'invisible-storm', /"density.amount" is 0/);
    onlyProblem(await withLayers('0.5', '0.5'), 'invisible-storm', /nowhere above/);
    onlyProblem(await loadPreset({ curves: { bodyCoverage: 0, anvilFill: 0 } }), 'invisible-storm', /anvilFill/);
    const bodiless = (strength: number) => loadPreset({ curves: { bodyCoverage: 0 }, anvil: { strength } });
    onlyProblem(await bodiless(0), 'invisible-storm', /anvil.strength/);
    assert.deepEqual(codesIn(await bodiless(1)), []);
  });
});

describe('rules and inheritance', () => {
  const baseFile = '/base.storm.json';
  const child = (motion: object, baseMotion: object) =>
    load({ [presetFile]: { extends: 'base.storm.json', motion }, [baseFile]: { motion: baseMotion } });

  it('blame the preset that completes the fault', async () => {
    const result = await child({ heightMax: 0.3 }, { heightMin: 0.4 });
    assert.equal(onlyProblem(result, 'empty-height-band', /\(0.4\).*\(0.3\)/).file, presetFile);
  });

  it('blame the narrow ring that clamps an inherited overlap', async () => {
    const result = await child({ rings: [{ end: 0.05 }, {}] }, { boundaryOverlap: 0.08 });
    assert.equal(onlyProblem(result, 'clamped', /acts as 0.045/).file, presetFile);
  });

  it('blame the base for a fault that is inherited whole, unless it is mended', async () => {
    assert.equal(onlyProblem(await child({}, { heightMin: 0.7 }), 'empty-height-band', /0.7/).file, baseFile);
    assert.deepEqual(codesIn(await child({ heightMax: 0.9 }, { heightMin: 0.7 })), []);
  });
});

describe('scene rules', () => {
  it('refuse a repeated storm id or camera name', async () => {
    const result = await loadScene('{"storms": [{"id": "a"}, {"id": "b"},\n{"id": "a"}]}');
    assert.equal(onlyProblem(result, 'duplicate-name', /"storms.0" and "storms.2".*"a"/).line, 2);
    onlyProblem(await loadScene({ storms: [{ id: 'storm-2' }, {}] }), 'duplicate-name', /"storm-2"/);
    onlyProblem(await loadScene({ cameras: [{ name: 'x' }, { name: 'x' }] }), 'duplicate-name', /name "x"/);
  });

  it('refuse a camera that looks at itself', async () => {
    const lookingAt = (target: number[]) => loadScene({ cameras: [{ position: [0, 2, 3], target }] });
    onlyProblem(await lookingAt([0, 2, 3]), 'camera-target', /no direction/);
    onlyProblem(await lookingAt([1e-60, 2, 3]), 'camera-target', /no direction/);
    assert.deepEqual(codesIn(await lookingAt([0, 2, 4])), []);
  });
});
