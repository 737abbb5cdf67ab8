import { readBuffer } from '../engine/renderer/gpu/readback';
import type { Context } from '../engine/renderer/gpu/context';
import type { LazyKernel } from '../engine/renderer/gpu/lazy-kernel';
import type { Recorder } from '../engine/renderer/gpu/recorder';
import type { StructBuffer } from '../engine/renderer/gpu/struct-buffer';
import type { Color, Vec3 } from '../schemas/field';
import type { World } from './world';

/** The light at a probe, exposed as the picture is. At night the moon takes the sun's place. */
export interface Light {
  /** A unit vector in the game's axes. */
  toSun: Vec3;
  /** The share of the sun that the clouds let by, 0–1. */
  sunShare: number;
  /** Illuminance of a surface that faces the sun, in the clouds' shadow if there is one. */
  sun: Color;
  /** Picture value per cd/m². */
  exposure: number;
  /** Mean radiance from above, lightning included, and from below. */
  sky: Color;
  ground: Color;
}

/** Declares a `Light` as the `lights` buffer holds it. Its twin is in shaders/passes/host_light.wesl. */
export const stormLightWgsl = `
struct StormLight {
  to_sun: vec3f,
  sun_share: f32,
  sun: vec3f,
  exposure: f32,
  sky: vec3f,
  ground: vec3f,
}

/** What a white, matte surface shows. Both vectors are unit vectors in the game's axes. */
fn storm_diffuse(light: StormLight, normal: vec3f, up: vec3f) -> vec3f {
  let around = mix(light.ground, light.sky, 0.5 + 0.5 * dot(normal, up));
  return around + light.sun * max(dot(normal, light.to_sun), 0.0) / 3.14159265;
}
`;

/** As many as fit in a uniform buffer of the default size. */
export const mostProbes = 1024;
const floatsPerLight = 16;

/** Finds the light at some points, after a frame has brought the shadows and the sky up to date. */
export class LightProbes {
  readonly lights: GPUBuffer;
  readonly kernel: LazyKernel;
  private readonly places: GPUBuffer;
  private readonly probes: StructBuffer;
  private count = 0;

  constructor(private readonly context: Context) {
    const { COPY_DST, COPY_SRC, STORAGE, UNIFORM } = GPUBufferUsage;
    this.lights = context.memory.buffer('lights', 4 * floatsPerLight * mostProbes, STORAGE | UNIFORM | COPY_SRC);
    this.places = context.memory.buffer('probe places', 16 * mostProbes, STORAGE | COPY_DST);
    this.probes = context.structBuffer('HostProbes');
    this.kernel = context.lazyKernel('host_light', 'probe');
  }

  /** `points` and `eye` are in the scene. */
  encode(
    recorder: Recorder,
    { east, north, up }: World,
    points: Vec3[],
    eye: Vec3,
    exposure: number,
    gain: number,
  ): void {
    this.count = points.length;
    if (this.count === 0) return;
    const places = new Float32Array(4 * this.count);
    points.forEach(([x, y, z], index) => places.set([x - eye[0], y - eye[1], z], 4 * index));
    this.context.device.queue.writeBuffer(this.places, 0, places);
    this.probes.write({ game_from_world: [...east, 0, ...north, 0, ...up, 0], exposure, gain, count: this.count });
    const own = { probes: this.probes.buffer, places: this.places, lights_out: this.lights };
    recorder.dispatch('light probes', this.kernel.get(), [this.count, 1], own);
  }

  async read(): Promise<Light[]> {
    const { count } = this;
    const floats = new Float32Array(await readBuffer(this.context.device, this.lights, 4 * floatsPerLight * count));
    return Array.from({ length: count }, (_, index) => {
      const own = [...floats.subarray(floatsPerLight * index, floatsPerLight * (index + 1))];
      const [toSun, sun, sky, ground] = [0, 4, 8, 12].map((at) => own.slice(at, at + 3)) as [Vec3, Color, Color, Color];
      return { toSun, sunShare: own[3] ?? 0, sun, exposure: own[7] ?? 0, sky, ground };
    });
  }
}
