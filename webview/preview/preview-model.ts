/** What the host says to show and how the user chooses to look at it. No DOM and no GPU. */
import { batch, computed, signal } from '@preact/signals';
import type { Camera } from '../../engine/runtime/camera';
import { aboveGround, cameraAt } from '../../engine/runtime/camera-path';
import { heldAtHour } from '../../engine/runtime/held-hour';
import { skyAt } from '../../engine/runtime/sky';
import { terrainOf } from '../../engine/runtime/terrain';
import { timelineOf } from '../../engine/runtime/timeline';
import { cueOf, longestTime, type Cue } from '../../schemas/cues';
import { clamp } from '../../schemas/math';
import type { ViewName } from '../../schemas/preview-options';
import type { ClockOrder, LoadedScene, PreviewSnapshot, PreviewTarget, QualityChoice } from '../../schemas/protocol';
import type { Scene } from '../../schemas/scene';
import type { Size } from './picture-size';
import { currentViewpoint, framedViewpoint, sceneViewpoint, viewOf, type Viewpoint } from './viewpoint';

/** A choice in the toolbar. It lapses when the value that it stands in for, in a file or a setting, is changed. */
interface Override<Value> {
  value: Value;
  replaces: Value;
}

interface AssetView {
  viewpoint?: Viewpoint;
  hour?: Override<number>;
}

/** What survives a reload of the window. */
export interface SavedState {
  target?: PreviewTarget;
  time: number;
  isPlaying: boolean;
  order?: string;
  isFlashAsked?: boolean;
  view: ViewName;
  quality?: Override<QualityChoice>;
  /** By URI, the most recently changed last. */
  assets: Record<string, AssetView>;
}

const rememberedAssets = 32;

function unlessLapsed<Value>(override: Override<Value> | undefined, base: Value): Override<Value> | undefined {
  return override?.replaces === base ? override : undefined;
}

/** Lightning is stopped at the start, and again after each cue that would set it off. */
function withoutFlashes(scene: Scene): Scene {
  const starts = scene.cues.filter(({ action }) => action === 'playLightning' || action === 'applyPreset');
  const stops = [{ time: 0 }, ...starts].map(({ time }) => cueOf('stopLightning', { time }));
  return { ...scene, cues: [...scene.cues, ...stops] };
}

export class PreviewModel {
  readonly snapshot = signal<PreviewSnapshot | undefined>(undefined);
  /** The same object until the scene changes, which is how the renderer knows that it has not. */
  readonly loaded = signal<LoadedScene | undefined>(undefined);
  /** The room for the picture, in device pixels. */
  readonly space = signal<Size | undefined>(undefined);
  readonly time = signal(0);
  /** Where the playhead played from to reach `time`. Absent if it was put there. */
  playedFrom?: number;
  /** The id of the host's last order. */
  readonly order = signal<string | undefined>(undefined);
  readonly prefersReducedMotion = signal(false);
  readonly isFlashAsked = signal(false);
  readonly hidesFlashes = computed(() => this.prefersReducedMotion.value && !this.isFlashAsked.value);
  readonly isPlaying = signal(true);
  readonly isScrubbing = signal(false);
  /** Whole seconds while it plays, so that the state is not sent to be saved at every turn. */
  private readonly savedTime = computed(() => this.timeInSteps(1));
  readonly view = signal<ViewName>('final');
  private readonly qualityOverride = signal<SavedState['quality']>(undefined);
  private readonly assets = signal<SavedState['assets']>({});

  private readonly assetView = computed(() => this.assets.value[this.loaded.value?.asset.uri ?? '']);
  readonly viewpoint = computed(() => this.assetView.value?.viewpoint);
  readonly hourOverride = computed(() => this.assetView.value?.hour?.value);
  readonly quality = computed(
    () => this.qualityOverride.value?.value ?? this.snapshot.value?.settings.quality ?? 'auto',
  );
  /** The scene to draw: the loaded one, held at any chosen time of day, and with no flashes if they are hidden. */
  readonly scene = computed((): Scene | undefined => {
    const loaded = this.loaded.value?.scene;
    const scene = loaded && this.hidesFlashes.value ? withoutFlashes(loaded) : loaded;
    return scene && heldAtHour(scene, this.hourOverride.value);
  });

  readonly sceneCamera = computed(() => {
    const viewpoint = this.viewpoint.value;
    return viewpoint?.kind === 'scene' ? this.loaded.value?.scene.cameras[viewpoint.index] : undefined;
  });
  private readonly wantedCamera = computed(() => {
    const camera = this.sceneCamera.value;
    return camera ? cameraAt(camera, this.time.value) : this.viewpoint.value?.camera;
  });
  /** Where the picture is taken from at this moment. */
  readonly camera = computed(() => {
    const [camera, scene] = [this.wantedCamera.value, this.loaded.value?.scene];
    return camera && scene && aboveGround(viewOf(camera), terrainOf(scene));
  });
  readonly sky = computed(() => this.scene.value && skyAt(this.scene.value, this.time.value));

  readonly timeline = computed(() => this.loaded.value && timelineOf(this.loaded.value.scene));
  readonly storms = computed(() => this.timeline.value?.stateAt(this.time.value) ?? []);
  readonly handCues = computed((): Cue[] => {
    const { scene, cueCounts } = this.loaded.value ?? {};
    return (cueCounts && scene?.cues.slice(cueCounts.file, cueCounts.file + cueCounts.hand)) ?? [];
  });

  constructor(saved?: SavedState) {
    if (!saved) return;
    this.time.value = saved.time;
    this.isPlaying.value = saved.isPlaying;
    this.order.value = saved.order;
    this.isFlashAsked.value = saved.isFlashAsked ?? false;
    this.view.value = saved.view;
    this.qualityOverride.value = saved.quality;
    this.assets.value = saved.assets;
  }

  save(): SavedState {
    const snapshot = this.snapshot.value;
    const isOwn = this.loaded.value?.asset.uri === snapshot?.asset.uri;
    // Saved state is JSON, which a loaded preset is not.
    const handCues = isOwn ? this.handCues.value.filter((cue) => cue.action !== 'applyPreset') : [];
    return {
      target: snapshot && { uri: snapshot.asset.uri, pinned: snapshot.pinned, handCues },
      time: this.savedTime.value,
      isPlaying: this.isPlaying.value,
      order: this.order.value,
      isFlashAsked: this.isFlashAsked.value,
      view: this.view.value,
      quality: this.qualityOverride.value,
      assets: this.assets.value,
    };
  }

  receive(snapshot: PreviewSnapshot): void {
    batch(() => {
      this.snapshot.value = snapshot;
      this.qualityOverride.value = unlessLapsed(this.qualityOverride.value, snapshot.settings.quality);
      const { loaded, order } = snapshot;
      if (order && order.id !== this.order.value) this.carryOut(order);
      if (!loaded || loaded.revision === this.loaded.value?.revision) return;
      this.loaded.value = loaded;
      this.changeAssetView({ hour: unlessLapsed(this.assetView.value?.hour, loaded.scene.clock.hour) });
      this.updateViewpoint();
    });
  }

  resize(space: Size): void {
    if (space.width === this.space.value?.width && space.height === this.space.value.height) return;
    batch(() => {
      this.space.value = space;
      this.updateViewpoint();
    });
  }

  /** Exact unless it is playing. What shows this is redrawn once a step, and not for every frame. */
  timeInSteps(seconds: number): number {
    const time = this.time.value;
    return this.isPlaying.value && !this.isScrubbing.value ? seconds * Math.floor(time / seconds) : time;
  }

  seek(time: number): void {
    this.playedFrom = undefined;
    this.time.value = clamp(time, 0, longestTime);
  }

  playOn(seconds: number): void {
    this.playedFrom = this.time.value;
    this.time.value += seconds;
  }

  togglePlay(): void {
    this.isPlaying.value = !this.isPlaying.value;
  }

  setQuality(value: QualityChoice): void {
    const replaces = this.snapshot.value?.settings.quality;
    this.qualityOverride.value = replaces && { value, replaces };
  }

  /** `undefined` goes back to the asset's own hour. */
  setHour(value: number | undefined): void {
    const replaces = this.loaded.value?.scene.clock.hour;
    this.changeAssetView({ hour: value === undefined || replaces === undefined ? undefined : { value, replaces } });
  }

  moveCamera(change: (camera: Camera) => Camera): void {
    const last = this.camera.value;
    if (last) this.changeAssetView({ viewpoint: { kind: 'free', camera: change(last) } });
  }

  frame(): void {
    this.setViewpoint(framedViewpoint);
  }

  useSceneCamera(index: number): void {
    this.setViewpoint((scene) => sceneViewpoint(scene, index));
  }

  private carryOut({ id, time, isPlaying, showsFlashes }: ClockOrder): void {
    this.order.value = id;
    if (time !== undefined) this.seek(time);
    if (isPlaying !== undefined) this.isPlaying.value = isPlaying;
    if (showsFlashes) this.isFlashAsked.value = true;
  }

  private updateViewpoint(): void {
    this.setViewpoint((scene, time, aspect) => currentViewpoint(this.viewpoint.value, scene, time, aspect));
  }

  private setViewpoint(choose: (scene: Scene, time: number, aspect: number) => Viewpoint | undefined): void {
    const [scene, space] = [this.scene.value, this.space.value];
    if (scene && space) this.changeAssetView({ viewpoint: choose(scene, this.time.value, space.width / space.height) });
  }

  private changeAssetView(change: AssetView): void {
    const uri = this.loaded.value?.asset.uri;
    if (!uri) return;
    const { [uri]: view, ...others } = this.assets.value;
    this.assets.value = Object.fromEntries([
      ...Object.entries(others).slice(1 - rememberedAssets),
      [uri, { ...view, ...change }],
    ]);
  }
}
