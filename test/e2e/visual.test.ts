// A window takes long to start, so these share one. Each opens a file of its own, and can be run alone.
import assert from 'node:assert/strict';
import { eventually } from '../launch/eventually';
import { VisualWindow, type WindowOptions } from '../launch/visual-window';
import { describeCurvesAndRings } from './visual/curves-and-rings';
import { describeFlowEditor } from './visual/flow-editor';
import { describeLiveStorm } from './visual/live-storm';
import { describeLocks } from './visual/locks';
import { describeNoiseEditor } from './visual/noise-editor';
import { describePresetCommands } from './visual/preset-commands';
import { describePresetForm } from './visual/preset-form';
import { describeProfileEditor } from './visual/profile-editor';
import { describeRestarts } from './visual/restarts';
import { describeGesturesInPreview, describeHandles } from './visual/storm-view';
import { describeSceneEditor } from './visual/scene-editor';
import { describeTextIsTruth } from './visual/text-is-truth';

function inOneWindow(title: string, options: WindowOptions, parts: ((windowOf: () => VisualWindow) => void)[]): void {
  describe(title, () => {
    let window: VisualWindow;
    before(async () => (window = await VisualWindow.start(options)));
    after(() => window?.stop());
    afterEach(async function () {
      if (this.currentTest?.state !== 'failed') return;
      await window.page.screenshot({ path: `out/test/failed/${this.currentTest.title.replace(/\W+/g, '-')}.png` });
      await window.page.keyboard.press('Escape');
    });

    for (const part of parts) part(() => window);

    describe('at the end', () => {
      it('has logged no error and never broken its content security policy, which blocks inline script', async () => {
        assert.deepEqual(window.complaints, []);
        const editor = await window.open('policy.storm-flow.json', '{}');
        await editor.evaluate(() => {
          document.head.append(Object.assign(document.createElement('script'), { text: 'document.title = "ran"' }));
        });
        await eventually(() => assert.equal(window.complaints.length, 1));
        assert.notEqual(await editor.title(), 'ran');
      });
    });
  });
}

inOneWindow('visual editors without a GPU', {}, [
  describePresetForm,
  describeCurvesAndRings,
  describePresetCommands,
  describeProfileEditor,
  describeFlowEditor,
  describeNoiseEditor,
  describeSceneEditor,
  describeTextIsTruth,
  describeLocks,
  describeRestarts,
]);

inOneWindow('visual editors with a GPU', { gpu: true, width: 1000, height: 700, deviceScaleFactor: 0.25 }, [
  describeLiveStorm,
  describeHandles,
  describeGesturesInPreview,
]);
