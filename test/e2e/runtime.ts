import assert from 'node:assert/strict';
import { eventually } from '../launch/eventually';
import { choose, runCommand } from '../launch/workbench.mjs';
import type { EditorWindow } from './editor-window';
import { difference, meanBrightness } from './picture';

declare global {
  /** The playhead and the loudest sample, for each sound that was started. */
  var sounds: [time: number, peak: number][];
}

/** Starts and leaves the preview paused on main.storm.json, at low quality, on the opacity view. */
export function describeRuntime(current: () => EditorWindow): void {
  describe('the runtime', () => {
    let window: EditorWindow;
    before(() => (window = current()));

    const time = () => window.slider('Time');
    const chip = (name: string) => window.preview.getByRole('button', { name, exact: true });
    const says = (text: string): Promise<void> =>
      eventually(async () => assert.equal(await time().getAttribute('aria-valuetext'), text));

    it('dissolves the storm from the toolbar, scrubs through that, and takes the command back', async () => {
      await time().fill('45');
      const [whole, before] = [await window.redrawn(() => time().fill('10')), await window.details()];
      await chip('Dissolve').click();
      await says('0:10.0, dissolve, by hand');
      const lanes = window.preview.locator('.timeline');
      const { width } = (await lanes.boundingBox()) ?? assert.fail();
      const gone = await window.redrawn(async () => {
        await lanes.click({ position: { x: width / 2, y: 20 } });
        // Its tooltip lies over the picture.
        await window.page.mouse.move(0, 0);
      });
      // The small clouds of the fair weather come back where it stood, and cover less of that.
      const whereItStood = { ...gone, brightness: gone.brightness.filter((_, at) => whole.brightness[at] === 1) };
      assert.ok(meanBrightness(whole) > 0.05 && meanBrightness(whereItStood) < 0.5, `${meanBrightness(whereItStood)}`);

      await window.page.keyboard.press('PageUp');
      await says('0:20.0, Dissolved');
      await window.page.keyboard.press('PageUp');
      await window.page.keyboard.press('Delete');
      await says('0:10.0');
      await eventually(async () => assert.ok(difference(whole, await window.converged()) < 0.01));
      assert.equal((await window.details())['Shape bakes'], before['Shape bakes']);
      assert.equal(await window.page.locator('.tab.dirty').count(), 0);
    });

    it('takes commands from the palette and the panel, asks for values, and says why a profile cannot play', async () => {
      await window.button('More runtime commands').click();
      const row = (name: string) => window.preview.getByRole('group', { name, exact: true });
      await row('Profile').getByText('Cannot play: it has only one key').waitFor();
      assert.ok(await chip('Profile: Play').isDisabled());
      await runCommand(window.page, 'Stormwright: Hide Storm');
      await row('Storm').getByText('Hidden').waitFor();
      await chip('Set the time of motion').click();
      await window.page.locator('.quick-input-box input').fill('75');
      await window.page.keyboard.press('Enter');
      await row('Motion').getByText('1:15.0').waitFor();
      await window.button('Clear the commands given by hand').click();
      await row('Storm').getByText('Mature', { exact: true }).waitFor();
      await window.button('Fewer runtime commands').click();
    });

    it('marks a strike but does not flash with reduced motion, until it is asked to', async () => {
      await window.open('strikes.storm-scene.json');
      await says('0:00.0');
      for (let mark = 0; mark < 2; mark++) await time().press('PageDown');
      await says('0:03.4, Strike');
      const { submits } = await window.gpuUse();
      await choose(window.page, 'View', 'Final');
      await eventually(async () => assert.ok((await window.gpuUse()).submits > submits));
      const dark = meanBrightness(await window.converged());
      await chip('Show flashes').click();
      await eventually(async () => assert.ok(meanBrightness(await window.picture()) > dark + 0.03));
      await choose(window.page, 'View', 'Opacity');
    });

    it('plays thunder when the sound has come 6,860 m, and only once it is switched on', async () => {
      await window.canvas.evaluate(() => {
        globalThis.sounds = [];
        const { start } = AudioBufferSourceNode.prototype;
        AudioBufferSourceNode.prototype.start = function () {
          const peak = this.buffer?.getChannelData(0).reduce((most, sample) => Math.max(most, sample)) ?? 0;
          sounds.push([Number(document.querySelector<HTMLInputElement>('.timeline input')?.value), peak]);
          start.call(this);
        };
      });
      const playThrough = async (): Promise<typeof sounds> => {
        await time().fill('23');
        await window.button('Play').click();
        await eventually(async () => assert.ok(Number(await time().inputValue()) > 23.5));
        await window.button('Pause').click();
        return window.canvas.evaluate(() => sounds);
      };
      assert.deepEqual(await playThrough(), []);
      await time().fill('13');
      await window.button('Hear thunder').click();
      await window.preview.getByText('Thunder in 11 s').waitFor();
      const [[lastSilentFrame = NaN, peak = NaN] = []] = await playThrough();
      assert.ok(lastSilentFrame >= 23 && lastSilentFrame < 23.4 && peak > 0.2, `${lastSilentFrame} s, ${peak}`);
      await window.button('Mute thunder').click();
    });

    it('saves the view as a key of a camera, in one undo step, and then flies through it', async () => {
      const { page } = window;
      const text = page.locator('.monaco-editor[data-uri$="strikes.storm-scene.json"] .view-lines');
      await time().fill('20');
      await window.canvas.press('-');
      const { Position } = await window.details();
      const saveKey = async (): Promise<void> => {
        await page.locator('.quick-input-list .monaco-list-row', { hasText: 'show it at 20 s' }).click();
        await page.locator('.tab.dirty').waitFor();
      };
      await runCommand(page, 'Stormwright: Save View as Camera');
      await saveKey();
      await text.click();
      await page.keyboard.press('ControlOrMeta+Z');
      await page.locator('.tab.dirty').waitFor({ state: 'detached' });
      await window.button('Keep the view as a camera').click();
      await saveKey();
      await text.click();
      await page.keyboard.press('ControlOrMeta+S');

      await choose(page, 'Camera', 'camera-1');
      await says('0:20.0, Scene: Camera key');
      assert.equal((await window.details()).Position, Position);
      await time().fill('0');
      assert.equal((await window.details()).Position, '[0, -6860, 2]');
      await window.open('main.storm.json');
      await says('0:10.0');
    });
  });
}
