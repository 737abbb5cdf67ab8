import { fingerprint } from '../../../schemas/fingerprint';
import type { Noise } from '../../../schemas/noise';
import { defaultPreset, type Preset } from '../../../schemas/preset';
import { asVolume } from '../../../schemas/rules/noise';
import { blueNoiseSide, blueNoiseTexels } from '../blue-noise';
import type { Context } from '../gpu/context';
import type { Kernel } from '../gpu/kernel';
import type { Image } from '../gpu/memory';
import type { Recorder } from '../gpu/recorder';
import type { Struct, StructBuffer } from '../gpu/struct-buffer';
import { atlasOf, type Atlas } from '../noise-atlas';
import { bakeNoise, noiseVolume } from '../noise-bake';
import type { SceneModel } from '../scene-model';

type AtlasName = 'storm_shapes' | 'storm_details';

/** Equal for recipes that give a storm the same texels. */
function noiseKey(noise: Noise): string {
  return fingerprint({ ...asVolume(noise), previewAs: undefined });
}

/** Keeps a volume for each recipe in use. The world has the built-in ones, and each storm those of its preset. */
export class NoisePass {
  static async create(context: Context): Promise<NoisePass> {
    return new NoisePass(context, await context.kernel('noise', 'bake'));
  }

  private readonly volumes = new Map<string, Image>();
  private readonly atlases = new Map<AtlasName, Atlas>();
  private readonly uniforms: StructBuffer;
  private model?: SceneModel;

  private constructor(
    private readonly context: Context,
    private readonly bake: Kernel,
  ) {
    const size: [number, number] = [blueNoiseSide, blueNoiseSide];
    const blue = context.memory.image('blue noise', 'rgba8unorm', size, { usage: GPUTextureUsage.COPY_DST });
    context.device.queue.writeTexture(
      { texture: blue.texture },
      blueNoiseTexels(),
      { bytesPerRow: 4 * blueNoiseSide },
      size,
    );
    this.uniforms = context.structBuffer('StormNoises');
    Object.assign(context.shared, { blue_noise: blue, storm_noises: this.uniforms.buffer });
  }

  /** Without a model, it makes the built-in noises. */
  encode(recorder: Recorder, model?: SceneModel): void {
    if (model && model === this.model) return;
    this.model = model;
    const unused = new Set(this.volumes.keys());
    const volumeOf = (noise: Noise): Image => {
      const key = noiseKey(noise);
      unused.delete(key);
      return this.volumes.get(key) ?? this.bakeVolume(recorder, key, asVolume(noise));
    };
    const volumesOf = ({ noise }: Preset): Record<keyof Preset['noise'], Image> & { noise: Preset['noise'] } => ({
      noise,
      shape: volumeOf(noise.shape),
      detail: volumeOf(noise.detail),
      curl: volumeOf(noise.curl),
    });
    const world = volumesOf(defaultPreset);
    const storms = model?.storms.length ? model.storms.map(({ preset }) => volumesOf(preset)) : [world];
    const shapes = this.fitAtlas(
      recorder,
      'storm_shapes',
      storms.map(({ shape }) => shape),
    );
    const details = this.fitAtlas(
      recorder,
      'storm_details',
      storms.flatMap(({ detail, curl }) => [detail, curl]),
    );

    const { shared, memory } = this.context;
    Object.assign(shared, { carrier_noise: world.shape, erosion_noise: world.detail, curl_noise: world.curl });
    this.uniforms.write({
      list: storms.map(({ noise, shape, detail, curl }) => ({
        shape: tileOf(shapes, shape, noise.shape),
        detail: tileOf(details, detail, noise.detail),
        curl: tileOf(details, curl, noise.curl),
      })),
    });
    for (const key of unused) {
      memory.free(this.volumes.get(key));
      this.volumes.delete(key);
    }
  }

  private bakeVolume(recorder: Recorder, key: string, noise: Noise): Image {
    const volume = noiseVolume(this.context.memory, [noise.resolution, noise.resolution, noise.resolution]);
    bakeNoise(this.context, recorder, this.bake, noise, { noise_out: volume });
    this.volumes.set(key, volume);
    return volume;
  }

  private fitAtlas(recorder: Recorder, name: AtlasName, wanted: Image[]): Atlas {
    const { shared, memory } = this.context;
    const volumes = [...new Set(wanted)] as [Image, ...Image[]];
    const old = this.atlases.get(name);
    if (old?.tiles.size === volumes.length && volumes.every((volume) => old.tiles.has(volume))) return old;
    if (old && old.tiles.size > 1) memory.free(old.image);
    const atlas = atlasOf(memory, recorder, volumes);
    this.atlases.set(name, atlas);
    shared[name] = atlas.image;
    return atlas;
  }
}

/** The shader's `NoiseTile`. */
function tileOf({ tiles }: Atlas, volume: Image, { channels }: Noise): Struct {
  return { ...tiles.get(volume), cells: [0, 1, 2, 3].map((index) => channels[index]?.frequency ?? 1) };
}
