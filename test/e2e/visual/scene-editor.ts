import assert from 'node:assert/strict';
import { parse } from 'jsonc-parser';
import type { Frame } from 'playwright-core';
import { eventually } from '../../launch/eventually';
import type { VisualWindow } from '../../launch/visual-window';
import { materialWith } from '../../unit/materials';
import { difference } from '../picture';
import { button, field, pickEntry, row, shows, slider, typeInto, undo } from './controls';

const pin = (editor: Frame, name: string) => editor.locator(`.pin[aria-label="${name}"] .reach`);

export function describeSceneEditor(windowOf: () => VisualWindow): void {
  const valueBecomes = (name: string, check: (scene: ReturnType<typeof parse>) => void) =>
    eventually(async () => check(parse((await windowOf().document(name)).text)));

  describe('the scene editor', () => {
    it('moves a storm on the map, in the text and in the pixels, and undoes both', async () => {
      const window = windowOf();
      const name = 'map.storm-scene.json';
      const text = '{\n  "storms": [\n    { "id": "main", "position": [0, 0] }, // Here\n  ],\n  "cameras": [{}]\n}\n';
      const editor = await window.open(name, text);
      const pixels = () =>
        editor.locator('.scene-map canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
      await pin(editor, 'main').click();
      await field(editor, 'Storms 1 position x').waitFor();
      const [before, drawn] = [await window.picture(editor.locator('.scene-map')), await pixels()];
      await window.drag(
        pin(editor, 'main'),
        [
          [0.5, 0.5],
          [-4, 2],
        ],
        async () => {
          await eventually(async () =>
            assert.ok(difference(before, await window.picture(editor.locator('.scene-map'))) > 0.003),
          );
          assert.equal((await window.document(name)).text, text);
        },
      );
      const moved = await window.textBecomes(name, /\[-\d+00, -\d+00\]/);
      assert.equal(moved.replace(/\[-\d+, -\d+\]/, '[0, 0]'), text);
      const [east, north] = parse(moved).storms[0].position;
      assert.ok(Math.abs(east / north - 3) < 0.2);
      await undo(window);
      await window.textBecomes(name, text);
      await eventually(async () => assert.equal(await pixels(), drawn));

      await window.drag(pin(editor, 'main velocity'), [
        [0.5, 0.5],
        [-0.6, -1.5],
      ]);
      await valueBecomes(name, ({ storms: [{ velocity }] }) =>
        assert.ok(velocity[1] > 10 && Math.abs(velocity[0]) < 2),
      );
    });

    it('places a camera, its target and its keys, with pointer and keyboard', async () => {
      const window = windowOf();
      const name = 'cameras.storm-scene.json';
      const editor = await window.open(name, '{}');
      await pin(editor, 'storm-1').waitFor();
      await button(editor, 'Add camera').click();
      await button(editor, 'Fit the map to the scene').click();
      await window.drag(pin(editor, 'camera-1 target'), [
        [0.85, 0.5],
        [3, 0.5],
      ]);
      await valueBecomes(name, ({ cameras: [{ position, target }] }) =>
        assert.ok(target[0] > position[0] && target[2] > 0),
      );
      await button(editor, 'Keys 0').click();
      await button(editor, 'Add key').click();
      await pin(editor, '10 s').click();
      await window.page.keyboard.press('ArrowUp');
      await row(editor, 'cameras.0.keys.0.fovDegrees').getByRole('button', { name: 'Set' }).click();
      await valueBecomes(name, ({ cameras: [{ position, keys }] }) => {
        assert.ok(keys[0].position[0] > position[0] && keys[0].position[1] > position[1]);
        assert.deepEqual([keys[0].time, keys[0].fovDegrees], [10, 45]);
      });
    });

    it("keeps a storm's cues with it through a rename and a removal, and gives a cue the value that it needs", async () => {
      const window = windowOf();
      const name = 'cues.storm-scene.json';
      const cues = [
        { storm: 'storm-1', action: 'hide' },
        { time: 5, storm: 'storm-2', action: 'hide' },
      ];
      const editor = await window.open(name, JSON.stringify({ storms: [{}, { position: [50_000, 0] }], cues }));
      await pin(editor, 'storm-1').click();
      await typeInto(editor.getByRole('textbox', { name: 'Storms 1 id' }), 'west\n');
      await valueBecomes(name, (scene) => assert.equal(scene.cues[0].storm, 'west'));
      await button(editor, 'Remove west').click();
      await button(editor, 'Cues 1').click();
      await button(editor, '5 s: hide, storm-2').click();
      const action = editor.getByRole('combobox', { name: 'Cues 1 action' });
      await action.click();
      await action.getByRole('option', { name: 'Set motion time' }).click();
      await typeInto(field(editor, 'Cues 1 seconds'), '30\n');
      await valueBecomes(name, (scene) =>
        assert.deepEqual(scene, {
          storms: [{ position: [50_000, 0], id: 'storm-2' }],
          cues: [{ time: 5, storm: 'storm-2', action: 'setMotionTime', seconds: 30 }],
        }),
      );
      assert.equal(await editor.locator('.problem, .notice').count(), 0);
    });

    it('opens 20,000 placed clouds, picks one on the map and moves it, and adds a cloud and a field', async () => {
      const window = windowOf();
      const name = 'clouds.storm-scene.json';
      // The last stands in the middle, and the others in two banks on either side.
      const easts = Array.from({ length: 19_999 }, (_, index) => (index % 2 ? 1 : -1) * (20_000 + (index >> 4)));
      const lines = [
        ...easts.map((east) => `{"position":[${east},0,900]}`),
        '{"position":[0,0,900],"size":4000} // Mine',
      ];
      const editor = await window.open(name, `{ "storms": [], "clouds": { "instances": [\n${lines.join(',\n')}\n] } }`);
      const ending = () =>
        window.inHost(
          ({ workspace }, file) =>
            workspace.textDocuments
              .find(({ uri }) => uri.path.endsWith(file))
              ?.getText()
              .slice(-400) ?? '',
          name,
        );
      const endsWith = (pattern: RegExp) => eventually(async () => assert.match(await ending(), pattern));
      await editor.locator('.scene-map canvas').click();
      await shows(field(editor, 'Clouds instances 20000 size'), '4000');
      await window.drag(pin(editor, 'Cloud 20000'), [
        [0.5, 0.5],
        [0.5, -2],
      ]);
      await endsWith(/\{"position":\[0,[1-9]\d+00,900\],"size":4000\} \/\/ Mine/);
      await button(editor, 'Add cloud').click();
      await pin(editor, 'Cloud 20001').waitFor();
      await endsWith(/"type": ?"cumulus"/);
      await button(editor, 'Field').click();
      await button(editor, 'Add field').click();
      await typeInto(field(editor, 'Clouds field count'), '100000\n');
      await row(editor, 'clouds.field.count').getByText('The limit is 100000').waitFor();
      await typeInto(field(editor, 'Clouds field count'), '500\n');
      await endsWith(/"count": ?500,/);
    });

    it('shows a drag in its live view before it is released', async () => {
      const window = windowOf();
      const editor = await window.open('hour.storm-scene.json', '{ "storms": [], "clock": { "hour": 20 } }');
      await editor.locator('.storm-view').getByText('20:00').waitFor();
      await window.drag(
        slider(editor, 'Clock hour'),
        [
          [0.2, 0.5],
          [0.5, 0.5],
        ],
        async () => {
          await editor.locator('.storm-view').getByText('12:00').waitFor();
          await window.page.keyboard.press('Escape');
        },
      );
      await editor.locator('.storm-view').getByText('20:00').waitFor();
    });

    it('stays editable when values disagree, and picks a preset for the default storm', async () => {
      const window = windowOf();
      const name = 'clock.storm-scene.json';
      const editor = await window.open(name, '{ "clock": { "dusk": 5 } }');
      await row(editor, 'clock.dusk').getByText('not after').waitFor();
      await button(editor, 'Place').click();
      await button(editor, 'Add place').click();
      await shows(editor.getByRole('textbox', { name: 'Clock place date' }), '2024-05-25');
      await editor.locator('.notice').waitFor({ state: 'detached' });
      assert.equal(await row(editor, 'clock.dusk').count(), 0);

      await pin(editor, 'storm-1').click();
      await button(editor, 'Storms 1 preset: Default').click();
      await pickEntry(window, 'builtin:mothership');
      await valueBecomes(name, ({ storms }) => assert.deepEqual(storms, [{ preset: 'builtin:mothership' }]));
    });

    it('picks a cloud material, and takes it away', async () => {
      const window = windowOf();
      const name = 'material.storm-scene.json';
      window.write('sky.wgsl', materialWith(''));
      const editor = await window.open(name, '{ "clouds": { "mode": "flat" } }');
      await editor.getByRole('button', { name: /^Clouds( 1 changed)?$/i }).click();
      await button(editor, 'Clouds material: None').click();
      await pickEntry(window, 'sky.wgsl');
      await valueBecomes(name, ({ clouds }) => assert.deepEqual(clouds, { mode: 'flat', material: 'sky.wgsl' }));
      await button(editor, 'Open sky.wgsl').waitFor();
      await button(editor, 'Clouds material: sky.wgsl').click();
      await pickEntry(window, 'None');
      await valueBecomes(name, ({ clouds }) => assert.deepEqual(clouds, { mode: 'flat' }));
    });
  });

  describe('the weather editor', () => {
    it('shows what a built-in weather gives, and writes only what is changed', async () => {
      const window = windowOf();
      const [name, text] = ['wet.storm-weather.json', '{ "extends": "builtin:storm" }'];
      const editor = await window.open(name, text);
      await row(editor, 'rain.intensity').getByRole('img', { name: 'Inherited from builtin:storm' }).waitFor();
      const inherited = await field(editor, 'Rain intensity').inputValue();
      await window.drag(slider(editor, 'Rain intensity'), [
        [0.1, 0.5],
        [0.25, 0.5],
      ]);
      await window.textBecomes(name, '{ "extends": "builtin:storm", "rain": { "intensity": 0.25 } }');
      await undo(window);
      await shows(field(editor, 'Rain intensity'), inherited);
    });
  });
}
