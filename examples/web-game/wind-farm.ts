// The game's own renderer: wind turbines in HDR, with 4× multisampling and reversed Z, lit by the storm's probes.
import { stormLightWgsl } from 'stormwright/renderer';

/** Two rows that lead toward the storm. */
export const hubs = [0, 1, 2, 3, 4, 5].flatMap((index) => [
  [-190 - 95 * index, 95, -300 - 430 * index],
  [330 + 120 * index, 95, -480 - 520 * index],
]);

const [around, along, parts] = [12, 24, 5];

const code = /* wgsl */ `
${stormLightWgsl}
struct View { clip_from_world: mat4x4f, time: f32 }
@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage> lights: array<StormLight>;

const HUBS = array(${hubs.map((hub) => `vec3f(${hub})`)});
const UP = vec3f(0, 1, 0);

fn turned(p: vec2f, angle: f32) -> vec2f {
  return mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * p;
}

/** Each part is a tube: the tower, the nacelle, then three blades. */
fn surface(turbine: u32, part: u32, uv: vec2f) -> vec3f {
  let ring = turned(vec2f(1, 0), 6.2832 * uv.x);
  let t = uv.y;
  var p = vec3f(ring * mix(2.6, 1.4, t), 96 * (t - 1)).xzy;
  if part == 1 { p = vec3f(ring * 2.2 * pow(saturate(4 * t * (1 - t)), 0.35), 8 - 15 * t); }
  if part > 1 {
    let swell = smoothstep(0.02, 0.2, t);
    let chord = mix(1.0, 2.3 * (1.15 - t), swell) * sqrt(saturate(20 * (1 - t)));
    let section = turned((ring + vec2f(0.5 * swell, 0)) * chord * vec2f(1, mix(1.0, 0.25, swell)), 0.6 * (1 - t));
    let spin = 2.0944 * f32(part) + 1.7 * f32(turbine) - 1.1 * view.time;
    p = vec3f(turned(vec2f(section.x, 52 * t), spin), 6 + section.y);
  }
  let facing = turned(p.xz, 0.5);
  return HUBS[turbine] + vec3f(facing.x, p.y, facing.y);
}

struct Point {
  @builtin(position) clip: vec4f,
  @location(0) normal: vec3f,
  @location(1) @interpolate(flat) turbine: u32,
}

@vertex fn place(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Point {
  let corner = array(vec2u(0, 0), vec2u(1, 0), vec2u(0, 1), vec2u(0, 1), vec2u(1, 0), vec2u(1, 1))[index % 6];
  let uv = vec2f(vec2u(index / 6 % ${around}, index / 6 / ${around}) + corner) / vec2f(${around}, ${along});
  let turbine = instance / ${parts};
  let part = instance % ${parts};
  let near = mix(uv, vec2f(uv.x, 0.5), 0.02);
  let p = surface(turbine, part, near);
  let lengthwise = surface(turbine, part, near + vec2f(0, 0.005)) - p;
  let normal = cross(lengthwise, surface(turbine, part, near + vec2f(0.005, 0)) - p);
  return Point(view.clip_from_world * vec4f(surface(turbine, part, uv), 1), normalize(normal), turbine);
}

@fragment fn paint(point: Point) -> @location(0) vec4f {
  return vec4f(0.75 * storm_diffuse(lights[point.turbine], normalize(point.normal), UP), 1);
}`;

export class WindFarm {
  private readonly pipeline: GPURenderPipeline;
  private readonly view: GPUBuffer;
  private readonly bindings: GPUBindGroup;
  private targets?: Record<'color' | 'depth' | 'resolved', GPUTexture>;

  constructor(
    private readonly device: GPUDevice,
    lights: GPUBuffer,
  ) {
    const module = device.createShaderModule({ code });
    this.pipeline = device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format: 'rgba16float' }] },
      depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'greater' },
      multisample: { count: 4 },
    });
    this.view = device.createBuffer({ size: 80, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
    this.bindings = device.createBindGroup({
      layout: this.pipeline.getBindGroupLayout(0),
      entries: [this.view, lights].map((buffer, binding) => ({ binding, resource: { buffer } })),
    });
  }

  draw(width: number, height: number, clipFromWorld: Float32Array, time: number) {
    if (this.targets?.color.width !== width || this.targets.color.height !== height) {
      for (const texture of Object.values(this.targets ?? {})) texture.destroy();
      const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
      const make = (format: GPUTextureFormat, sampleCount: number) =>
        this.device.createTexture({ size: [width, height], format, sampleCount, usage });
      this.targets = {
        color: make('rgba16float', 4),
        depth: make('depth32float', 4),
        resolved: make('rgba16float', 1),
      };
    }
    const { color, depth, resolved } = this.targets;
    this.device.queue.writeBuffer(this.view, 0, Float32Array.of(...clipFromWorld, time));
    const encoder = this.device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: color.createView(), loadOp: 'clear', storeOp: 'store' }],
      depthStencilAttachment: {
        view: depth.createView(),
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    pass.setPipeline(this.pipeline);
    pass.setBindGroup(0, this.bindings);
    pass.draw(6 * around * along, parts * hubs.length);
    pass.end();
    this.device.queue.submit([encoder.finish()]);
    return { color, depth, resolve: () => this.resolve(color, resolved) };
  }

  /** A larger game would draw its transparent things in this pass. */
  private resolve(color: GPUTexture, resolved: GPUTexture): GPUTexture {
    const encoder = this.device.createCommandEncoder();
    const attachment = { view: color.createView(), resolveTarget: resolved.createView() };
    encoder.beginRenderPass({ colorAttachments: [{ ...attachment, loadOp: 'load', storeOp: 'discard' }] }).end();
    this.device.queue.submit([encoder.finish()]);
    return resolved;
  }
}
