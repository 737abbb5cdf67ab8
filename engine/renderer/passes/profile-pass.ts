import { ProfilePainter, profileSide, type ProfileSurfaces } from '../../../schemas/paint/profile';
import { paintableSurfaces } from '../../../schemas/profile';
import { footingAcross, type Footing } from '../../runtime/growth';
import type { Frame } from '../frame';
import type { Context } from '../gpu/context';
import { Sized } from '../gpu/sized';

/** What one storm's two layers hold. */
interface Uploaded {
  profileKey: string;
  /** Each key's surfaces as texels, 0–255. */
  keys: Float32Array[];
  mix?: string;
  footing: Footing;
}

const bytes = 4 * profileSide ** 2;

/** Keeps each storm's vertical profile: the present mix of its keys, and for the bounds the most of any key. */
export class ProfilePass {
  private readonly surfaces;
  /** By storm and key. */
  private readonly painters: ProfilePainter[][] = [];
  private readonly texels = new Uint8ClampedArray(bytes);
  private uploaded: Uploaded[] = [];

  constructor(private readonly context: Context) {
    const { memory } = context;
    this.surfaces = new Sized(memory, (slots: number) => ({
      profiles: memory.image('profiles', 'rgba8unorm', [profileSide, profileSide, 2 * slots], {
        kind: '2d-array',
        usage: GPUTextureUsage.COPY_DST,
      }),
    }));
  }

  /** Returns, for each storm, the footing of the mix. */
  encode({ model, storms }: Frame): Footing[] {
    if (this.surfaces.fit(model.slots)) this.uploaded = [];
    Object.assign(this.context.shared, this.surfaces.current);

    return storms.map(({ model: { preset, profileKey }, state }, index) => {
      let uploaded = this.uploaded[index];
      if (uploaded?.profileKey !== profileKey) {
        const painters = (this.painters[index] ??= []);
        const keys =
          this.uploaded.find((other) => other.profileKey === profileKey)?.keys ??
          preset.profile.keys.map((key, at) => interleaved((painters[at] ??= new ProfilePainter()).paint(key)));
        uploaded = this.uploaded[index] = {
          profileKey,
          keys,
          footing: { top: [], anvil: [] },
        };
        this.uploadPeak(2 * index + 1, keys);
      }
      const { from, to, blend } = state.profile;
      const mix = [from, to, blend].join();
      const [first, second] = [uploaded.keys[from], uploaded.keys[to]];
      if (uploaded.mix !== mix && first && second) uploaded.footing = this.uploadMix(2 * index, first, second, blend);
      uploaded.mix = mix;
      return uploaded.footing;
    });
  }

  private uploadPeak(layer: number, keys: Float32Array[]): void {
    const { texels } = this;
    texels.fill(0);
    for (const key of keys) for (let at = 0; at < bytes; at++) texels[at] = Math.max(texels[at] ?? 0, key[at] ?? 0);
    this.upload(layer);
  }

  private uploadMix(layer: number, from: Float32Array, to: Float32Array, blend: number): Footing {
    const { texels } = this;
    for (let at = 0; at < bytes; at++) texels[at] = (from[at] ?? 0) * (1 - blend) + (to[at] ?? 0) * blend;
    this.upload(layer);
    const columnOf = (name: keyof Footing): number[] => {
      const first = 4 * Math.round(footingAcross[name] * (profileSide - 1)) + paintableSurfaces.indexOf(name);
      return Array.from({ length: profileSide }, (_, row) => (texels[4 * row * profileSide + first] ?? 0) / 255);
    };
    return { top: columnOf('top'), anvil: columnOf('anvil') };
  }

  private upload(layer: number): void {
    const { device, work } = this.context;
    device.queue.writeTexture(
      { texture: this.surfaces.current.profiles.texture, origin: [0, 0, layer] },
      this.texels,
      { bytesPerRow: 4 * profileSide },
      [profileSide, profileSide],
    );
    work.profileUploads++;
  }
}

const interleavings = new WeakMap<ProfileSurfaces, Float32Array>();

function interleaved(surfaces: ProfileSurfaces): Float32Array {
  let texels = interleavings.get(surfaces);
  if (texels) return texels;
  interleavings.set(surfaces, (texels = new Float32Array(bytes)));
  for (const [channel, surface] of [surfaces.top, surfaces.anvil, surfaces.bottom].entries()) {
    for (let at = 0; at < surface.length; at++) texels[4 * at + channel] = 255 * (surface[at] ?? 0);
  }
  return texels;
}
