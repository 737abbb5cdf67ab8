const bytesPerTexel = {
  rgba8unorm: 4,
  rgba8snorm: 4,
  r16float: 2,
  r32float: 4,
  r32uint: 4,
  rg32float: 8,
  rg32uint: 8,
  rgba16float: 8,
  rgba16uint: 8,
  rgba32float: 16,
  rgba32uint: 16,
} as const;

export type TextureFormat = keyof typeof bytesPerTexel;
export type Size = [width: number, height: number, depth?: number];

/** A texture with a view of all of it. */
export interface Image {
  texture: GPUTexture;
  view: GPUTextureView;
}

interface ImageOptions {
  kind?: '2d' | '2d-array' | '3d';
  /** Added to sampling. The default lets a compute pass write to it. */
  usage?: GPUTextureUsageFlags;
  mipLevelCount?: number;
}

/** Makes a renderer's textures and buffers, counts their bytes and frees them. */
export class Memory {
  private readonly sizes = new Map<GPUTexture | GPUBuffer, number>();
  private readonly indices = new Map<number, GPUBuffer>();

  constructor(private readonly device: GPUDevice) {}

  get bytes(): number {
    return [...this.sizes.values()].reduce((sum, size) => sum + size, 0);
  }

  image(label: string, format: TextureFormat, [width, height, depth = 1]: Size, options: ImageOptions = {}): Image {
    const { kind = '2d', usage = GPUTextureUsage.STORAGE_BINDING, mipLevelCount = 1 } = options;
    const layerBytes = width * height * bytesPerTexel[format];
    // Dawn clears a texture that cannot be drawn to from a buffer of its size, which must be within the limit.
    const clearing = layerBytes > this.device.limits.maxBufferSize / 2 ? GPUTextureUsage.RENDER_ATTACHMENT : 0;
    const texture = this.device.createTexture({
      label,
      format,
      size: [width, height, depth],
      dimension: kind === '3d' ? '3d' : '2d',
      usage: usage | clearing | GPUTextureUsage.TEXTURE_BINDING,
      mipLevelCount,
    });
    this.sizes.set(texture, Math.ceil(layerBytes * depth * (mipLevelCount > 1 ? 4 / 3 : 1)));
    return { texture, view: texture.createView({ dimension: kind }) };
  }

  buffer(label: string, size: number, usage: GPUBufferUsageFlags): GPUBuffer {
    const buffer = this.device.createBuffer({ label, size, usage });
    this.sizes.set(buffer, size);
    return buffer;
  }

  /** A uniform buffer that always holds this integer, for telling the dispatches of one submit apart. */
  index(value: number): GPUBuffer {
    let buffer = this.indices.get(value);
    if (!buffer) {
      buffer = this.buffer(`index ${value}`, 4, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
      this.device.queue.writeBuffer(buffer, 0, Uint32Array.of(value));
      this.indices.set(value, buffer);
    }
    return buffer;
  }

  /** Work that was already submitted may still use what is freed. */
  free(...resources: (Image | GPUBuffer | undefined)[]): void {
    for (const resource of resources) {
      if (!resource) continue;
      const owned = 'texture' in resource ? resource.texture : resource;
      if (this.sizes.delete(owned)) owned.destroy();
    }
  }

  destroy(): void {
    for (const resource of this.sizes.keys()) resource.destroy();
    this.sizes.clear();
  }
}
