import assert from 'node:assert/strict';
import * as fc from 'fast-check';
import { colorOfHex, hexOf } from '../../schemas/color';
import type { Curve } from '../../schemas/curve';
import { writtenCurve } from '../../schemas/edit/inheritance';
import type { Color } from '../../schemas/field';
import { assetKindNames, assetKinds } from '../../schemas/kinds';
import { ProfilePainter } from '../../schemas/paint/profile';
import type { ProfileKey } from '../../schemas/profile';
import { addKey, moveKeys, removeKeys } from '../../webview/controls/curve/curve-edits';
import { colorFromHsv, hsvFromColor } from '../../webview/controls/hsv';
import { parseNumber, roundTo, scaleOf } from '../../webview/controls/number-scale';
import { leavesOf, search } from '../../webview/editors/form/search';
import { rows, sectionOf } from '../../webview/editors/preset/section';
import { loadPreset, presetIn } from './memory-assets';

describe('number controls', () => {
  it('give every parameter a slider that rises through short numbers from end to end, and steps that move', () => {
    for (const { field, path } of assetKindNames.flatMap((kind) => leavesOf(assetKinds[kind].body))) {
      if (field.type !== 'number') continue;
      const scale = scaleOf(field);
      const values = Array.from({ length: 101 }, (_, step) => scale.valueAt(step / 100));
      const name = path.join('.');
      assert.deepEqual([values[0], values[100]], field.range, name);
      assert.deepEqual(
        values,
        values.toSorted((a, b) => a - b),
        name,
      );
      assert.ok(
        values.every((value) => (field.integer ? Number.isInteger(value) : Number(value.toPrecision(4)) === value)),
        name,
      );
      const usual = field.default ?? field.range[0];
      assert.ok(scale.stepped(usual, 1) > scale.stepped(usual, -1), name);
      if (field.default > field.range[0] && name !== 'seed') assert.ok(scale.positionOf(field.default) > 0.09, name);
    }
  });

  it('read what people type, and refuse what is ambiguous or no number', () => {
    const read = {
      '0,5': 0.5,
      ' .5 ': 0.5,
      '−3': -3,
      '12 000 m': 12_000,
      '1e3': 1000,
      '0,125': 0.125,
      '５': 5,
      '-0': 0,
    };
    for (const [typed, value] of Object.entries(read)) assert.equal(parseNumber(typed, 'm'), value, typed);
    for (const typed of ['', '1,500', '0x10', '1e999', '1.2.3', '5 km', '1 2']) {
      assert.equal(typeof parseNumber(typed, 'm'), 'string', typed);
    }
  });
});

describe('the colour picker', () => {
  it('brings any sRGB colour back through hue, saturation, value and four linear decimals', async () => {
    const property = fc.property(fc.nat(0xffffff), (bits) => {
      const hex = `#${bits.toString(16).padStart(6, '0')}`;
      assert.equal(hexOf(colorFromHsv(hsvFromColor(colorOfHex(hex))).map((part) => roundTo(part, 1e-4)) as Color), hex);
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
    assert.equal(hexOf(colorFromHsv([120, 1, 0.5])), '#008000');
  });
});

describe('curve edits', () => {
  it('keep keys in order and in the square, and leave the unselected ones alone', async () => {
    const unit = fc.nat(1000).map((step) => step / 1000);
    const move = fc.double({ min: -2, max: 2, noNaN: true });
    const keys = fc.array(fc.tuple(unit, unit, fc.boolean()), { minLength: 1, maxLength: 6 });
    const property = fc.property(keys, move, move, (drawn, dx, dy) => {
      drawn.sort((a, b) => a[0] - b[0]);
      const curve: Curve = drawn.map(([x, y]) => [x, y, 'smooth']);
      const selected = drawn.flatMap((key, index) => (key[2] ? index : []));
      const moved = moveKeys(curve, selected, dx, dy);
      moved.forEach((key, index) => assert.ok(selected.includes(index) || key === curve[index]));
      for (const result of [moved, addKey(curve, dx, dy).curve, removeKeys(curve, selected)]) {
        assert.ok(result.length > 0);
        result.forEach(([x, y], index) => assert.ok(x >= (result[index - 1]?.[0] ?? 0) && x <= 1 && y >= 0 && y <= 1));
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('are written in the form that the curve had', () => {
    const curve: Curve = [
      [0, 1, 'linear'],
      [1, 0.5, 'linear'],
    ];
    assert.deepEqual(
      writtenCurve(curve, [
        [0, 1, 'linear'],
        [1, 0],
      ]),
      [
        [0, 1, 'linear'],
        [1, 0.5],
      ],
    );
    assert.deepEqual(
      writtenCurve(curve, [
        [0, 1, 'linear'],
        [1, 0, 'linear'],
      ]),
      curve,
    );
    assert.equal(writtenCurve([[0, 0.5, 'linear']], 1), 0.5);
  });
});

describe('the search of a form', () => {
  const found = (query: string) => search(leavesOf(assetKinds.preset.root), query).map(({ path }) => path.join('.'));

  it('finds names in either spelling, then the keys of rings, and descriptions only when no name matches', () => {
    assert.deepEqual(found('GLOW colour'), ['lighting.glow.color']);
    assert.deepEqual(found('glow.color'), ['lighting.glow.color']);
    assert.deepEqual(found('skew'), ['motion.rings']);
    assert.ok(found('extinction').includes('density.amount'));
    assert.deepEqual(found('zzz'), []);
  });
});

describe('the cross-section', () => {
  /** The support at a radius in body radii and a share of the layer. */
  async function probe(asset: object) {
    const preset = presetIn(await loadPreset(asset));
    const { body, anvil } = sectionOf(preset, new ProfilePainter().paint(preset.profile.keys[0] as ProfileKey), 2);
    return (radius: number, height: number) => {
      const index = Math.floor(radius * 64) * rows + Math.floor(height * rows);
      return Math.max(body[index] ?? 0, anvil[index] ?? 0);
    };
  }

  it('answers to each of the six curves where that curve acts', async () => {
    const changes: [string, number, radius: number, height: number][] = [
      ['bodyCoverage', 0, 0.1, 0.3],
      ['anvilFill', 0, 1.3, 0.85],
      ['bottomSoftness', 1, 0.1, 0.025],
      ['profileCoordinate', 0, 0.1, 0.92],
      ['layerBottom', 0.4, 0.1, 0.3],
      ['layerTop', 0.5, 0.1, 0.7],
    ];
    for (const [name, value, ...point] of changes) {
      const anvil = { strength: name === 'anvilFill' ? 1 : 0 };
      const [usual, changed] = await Promise.all([probe({ anvil }), probe({ anvil, curves: { [name]: value } })]);
      assert.ok(changed(...point) < 0.7 * usual(...point), name);
    }
  });
});
