import assert from 'node:assert/strict';
import type { SceneCamera } from '../../schemas/scene';
import { zoomCamera } from '../../webview/preview/camera-moves';
import { PreviewModel, type SavedState } from '../../webview/preview/preview-model';
import { formatHour, formatTime } from '../../webview/preview/ui/format';
import { snapshotOf } from './preview-snapshots';

const cameraAt = (east: number): SceneCamera => ({
  name: `at ${east}`,
  position: [east, -20_000, 2],
  target: [0, 0, 5000],
  fovDegrees: 50,
});
const cameraOf = (model: PreviewModel) => model.viewpoint.value?.camera;

function opened(snapshot = snapshotOf(), saved?: SavedState): PreviewModel {
  const model = new PreviewModel(saved);
  model.resize({ width: 800, height: 600 });
  model.receive(snapshot);
  return model;
}

describe('preview model', () => {
  it('keeps a framed camera through an edit, and frames again when asked', () => {
    const model = opened();
    const framed = cameraOf(model);
    model.receive(snapshotOf({ layer: { bottom: 1000, height: 30_000 } }));
    assert.deepEqual(cameraOf(model), framed);
    model.frame();
    assert.notDeepEqual(cameraOf(model), framed);
  });

  it('frames again for a new shape of tab, unless the user has moved the camera', () => {
    const model = opened();
    const wide = cameraOf(model);
    model.resize({ width: 200, height: 600 });
    assert.notDeepEqual(cameraOf(model), wide);
    model.moveCamera((camera) => zoomCamera(camera, 0.5));
    const moved = cameraOf(model);
    model.resize({ width: 800, height: 600 });
    assert.deepEqual(cameraOf(model), moved);
  });

  it('follows edits to the chosen scene camera, and stays put when that is deleted', () => {
    const model = opened(snapshotOf({ cameras: [cameraAt(1), cameraAt(2)] }));
    assert.equal(cameraOf(model)?.position[0], 1);
    model.useSceneCamera(1);
    model.receive(snapshotOf({ cameras: [cameraAt(1), cameraAt(3)] }));
    assert.equal(cameraOf(model)?.position[0], 3);
    model.receive(snapshotOf({ cameras: [cameraAt(1)] }));
    assert.deepEqual([model.viewpoint.value?.kind, cameraOf(model)?.position[0]], ['free', 3]);
  });

  it('remembers a camera for each asset', () => {
    const model = opened();
    model.moveCamera((camera) => zoomCamera(camera, 0.5));
    const moved = cameraOf(model);
    model.receive(snapshotOf({ cameras: [cameraAt(7)] }, 'b.storm-scene.json'));
    assert.equal(cameraOf(model)?.position[0], 7);
    model.receive(snapshotOf());
    assert.deepEqual(cameraOf(model), moved);
  });

  it('forgets the oldest assets rather than grow without end', () => {
    const model = opened();
    for (let index = 0; index < 100; index++) model.receive(snapshotOf({}, `${index}.storm.json`));
    const remembered = Object.keys(model.save().assets);
    assert.deepEqual([remembered.length, remembered.at(-1)], [32, 'file:///99.storm.json']);
  });

  it("keeps a chosen time of day until the file's own hour is edited", () => {
    const model = opened(snapshotOf({ clock: { hour: 16 } }));
    model.setHour(9);
    model.receive(snapshotOf({ clock: { hour: 16 }, storms: [] }));
    assert.equal(model.scene.value?.clock.hour, 9);
    model.receive(snapshotOf({ clock: { hour: 17 } }));
    assert.equal(model.scene.value?.clock.hour, 17);
  });

  it('keeps a chosen quality until the setting is changed', () => {
    const model = opened();
    model.setQuality('low');
    model.receive(snapshotOf());
    assert.equal(model.quality.value, 'low');
    model.receive({ ...snapshotOf(), settings: { quality: 'high', maxFps: 60 } });
    assert.equal(model.quality.value, 'high');
  });

  it('hands out the same scene object until the scene changes', () => {
    const snapshot = snapshotOf();
    const model = opened(snapshot);
    model.setHour(9);
    const scene = model.scene.value;
    model.receive(structuredClone({ ...snapshot, pinned: true }));
    model.moveCamera((camera) => zoomCamera(camera, 2));
    assert.equal(model.scene.value, scene);
    model.setHour(10);
    assert.notEqual(model.scene.value, scene);
  });

  it('restores every choice from its saved state', () => {
    const choices = (model: PreviewModel) => [
      cameraOf(model),
      ...[model.time, model.isPlaying, model.view, model.quality, model.hourOverride].map(({ value }) => value),
    ];
    const model = opened();
    model.moveCamera((camera) => zoomCamera(camera, 2));
    model.time.value = 42;
    model.togglePlay();
    model.view.value = 'rings';
    model.setQuality('medium');
    model.setHour(7);
    const restored = opened(snapshotOf(), JSON.parse(JSON.stringify(model.save())) as SavedState);
    assert.deepEqual(choices(restored), [cameraOf(model), 42, false, 'rings', 'medium', 7]);
  });

  it('writes times as a clock does', () => {
    assert.deepEqual([0, 5.3, 59.99, 3600].map(formatTime), ['0:00.0', '0:05.3', '1:00.0', '60:00.0']);
    assert.deepEqual([0, 9.999, 16.5].map(formatHour), ['00:00', '10:00', '16:30']);
  });
});
