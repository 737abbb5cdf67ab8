import assert from 'node:assert/strict';
import type { Camera } from '../../engine/runtime/camera';
import { Runtime } from '../../engine/runtime/runtime';
import { terrainOf } from '../../engine/runtime/terrain';
import { addingCamera, freeName, movingCamera } from '../../extension/preview/camera-edits';
import { editedText } from '../../schemas/edit/json-text';
import type { Scene } from '../../schemas/scene';
import { cameraAt } from '../../schemas/scene/camera-path';
import { PreviewModel } from '../../webview/preview/preview-model';
import { TimelineModel } from '../../webview/preview/timeline-model';
import { assertClose } from './close-to';
import { loadScene } from './memory-assets';
import { snapshotOf } from './preview-snapshots';

const sceneOf = async (content: unknown): Promise<Scene> =>
  (await loadScene(content)).scene ?? assert.fail('It has errors.');
const flying = { name: 'a', position: [0, -9000, 900], keys: [{ time: 100, position: [4000, -9000, 900] }] };
const rainAt = (time: number) => [{ time, preset: 'builtin:storm', blendSeconds: 20 }];

async function modelOf(content: object, weatherNames: string[] = []): Promise<PreviewModel> {
  const model = new PreviewModel();
  const snapshot = snapshotOf(await sceneOf(content));
  model.resize({ width: 800, height: 600 });
  model.receive({ ...snapshot, loaded: snapshot.loaded && { ...snapshot.loaded, weatherNames } });
  return model;
}

describe('a scene in the preview', () => {
  it('flies its camera along the keys, until the user takes it over from where it is', async () => {
    const model = await modelOf({ cameras: [flying] });
    model.seek(50);
    assertClose(model.camera.value?.position ?? [], [2000, -9000, 900]);
    model.moveCamera((camera) => camera);
    model.seek(100);
    assertClose(model.camera.value?.position ?? [], [2000, -9000, 900]);
  });

  it('keeps the camera above the hills, and lands bolts on them', async () => {
    const model = await modelOf({ terrain: { hills: 800, hillShare: 1 } });
    const scene = model.scene.value ?? assert.fail();
    const heightAt = (east: number, north: number): number => terrainOf(scene).heightAt(east, north) ?? NaN;
    const strikes = new Runtime(scene).advance(200).flatMap((event) => ('ground' in event ? [event.ground] : []));
    for (const [east, north, height] of strikes) {
      assertClose(height, heightAt(east, north));
      model.moveCamera((camera) => ({ ...camera, position: [east, north, 1] }));
      assertClose(model.camera.value?.position ?? [], [east, north, height + 1]);
    }
    assert.ok(strikes.some(([, , height]) => height > 20));
  });

  it('reads a running clock, holds it at a chosen hour, and lets it run again', async () => {
    const model = await modelOf({ clock: { hour: 22, hoursPerSecond: 0.5 } });
    const hourAt = (time: number): number | undefined => (model.seek(time), model.sky.value?.hour);
    assert.equal(hourAt(10), 3);
    model.setHour(9);
    assert.deepEqual([10, 20].map(hourAt), [9, 9]);
    model.setHour(undefined);
    assert.equal(hourAt(20), 8);
  });

  it('has a lane for weather, camera keys and daylight, if any of them changes', async () => {
    assert.equal(new TimelineModel(await modelOf({})).lanes.value.length, 1);
    const content = { cameras: [flying], weather: rainAt(30), clock: { hour: 0, hoursPerSecond: 0.2 } };
    const { lanes, stretch } = new TimelineModel(await modelOf(content, ['storm']));
    const { stops = [], blends, weights = [] } = lanes.value[1] ?? {};
    assert.deepEqual(
      stops.map(({ time, text }) => `${time} ${text}`),
      ['30 Weather: storm', '100 Camera key'],
    );
    assert.deepEqual([blends, stretch.value.length], [[[30, 50]], 120]);
    assert.deepEqual(
      [15, 60, 105].map((step) => (weights[step]?.[1] ?? NaN) > 0),
      [false, true, false],
    );
  });

  it('tells a program of sky and weather', async () => {
    const runtime = new Runtime(await sceneOf({ weather: rainAt(5), clock: { hour: 6, hoursPerSecond: 0.1 } }));
    assert.equal(runtime.weather().rain, 0);
    runtime.advance(60);
    assert.ok(runtime.weather([0, 0]).rain > 0.1);
    assert.equal(runtime.sky().hour, 12);
  });
});

describe('a view that is saved as a camera', () => {
  const view: Camera = { position: [1.234, -20_000, 50], target: [0, 0, 4000.06], fovDegrees: 42 };
  const kept = { position: [1.2, -20_000, 50], target: [0, 0, 4000.1], fovDegrees: 42 };

  it('is added under a name that is free', async () => {
    const name = freeName([{ name: 'camera-2' }]);
    const { cameras } = await sceneOf(editedText('', addingCamera(name, view)));
    assert.deepEqual(cameras, [{ name: 'camera-3', ...kept, keys: [] }]);
  });

  it('is what the camera then shows at that time, by its own values, a new key in order, or the key that is there', async () => {
    const text = JSON.stringify({ cameras: [{}, flying] });
    const camera = (await sceneOf(text)).cameras[1] ?? assert.fail();
    for (const [time, times] of [
      [0, [100]],
      [40, [40, 100]],
      [100, [100]],
      [130, [100, 130]],
    ] as const) {
      const moved = (await sceneOf(editedText(text, movingCamera(camera, 1, view, time)))).cameras[1] ?? assert.fail();
      assert.deepEqual([cameraAt(moved, time), moved.keys.map((key) => key.time)], [kept, times]);
    }
  });
});
