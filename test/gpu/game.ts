/** The least of games: it draws flat red panels, in any of the conventions that games have. */
import { mat4 } from 'wgpu-matrix';
import { readTexture } from '../../engine/renderer/gpu/readback';
import type { StormFrame } from '../../library/renderer';
import { World, type Vec3, type WorldOptions } from '../../library/runtime';
import { fromSouth } from './look';

export const side = 48;
export const camera = fromSouth();

export interface Conventions {
  world: WorldOptions;
  isReversed?: boolean;
  format?: GPUTextureFormat;
  depthFormat?: GPUTextureFormat;
  sampleCount?: number;
}

/** It faces the camera at this many metres, and covers these pixels: left, top, right, bottom. */
export type Panel = [metres: number, box: [number, number, number, number]];

const code = `
@group(0) @binding(0) var<storage> clip_from_world: mat4x4f;
@group(0) @binding(1) var<storage> corners: array<vec4f>;
@vertex fn place(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f { return clip_from_world * corners[index]; }
@fragment fn paint() -> @location(0) vec4f { return vec4f(1, 0, 0, 1); }`;

function cornersOf([metres, [left, top, right, bottom]]: Panel): Vec3[] {
  const perPixel = (2 * metres * Math.tan((camera.fovDegrees * Math.PI) / 360)) / side;
  const [east, north, up] = camera.position;
  const at = (x: number, y: number): Vec3 => [
    east + (x - side / 2) * perPixel,
    north + metres,
    up - (y - side / 2) * perPixel,
  ];
  return [at(left, top), at(right, top), at(left, bottom), at(left, bottom), at(right, top), at(right, bottom)];
}

/** Returns a function that clears the frame to black and draws the panels, and that frame. */
export function game(device: GPUDevice, conventions: Conventions, panels: Panel[]) {
  const { isReversed = false, format = 'rgba8unorm', depthFormat = 'depth32float', sampleCount = 1 } = conventions;
  const world = new World(conventions.world);
  const [fov, near] = [(camera.fovDegrees * Math.PI) / 180, 100 / world.metresPerUnit];
  const projection = isReversed ? mat4.perspectiveReverseZ(fov, 1, near) : mat4.perspective(fov, 1, near, 2000 * near);
  const view = mat4.lookAt(world.toGame(camera.position), world.toGame(camera.target), world.up);
  if (conventions.world.leftHanded) mat4.multiply(mat4.scaling([-1, 1, 1]), view, view);

  const { COPY_SRC, RENDER_ATTACHMENT, TEXTURE_BINDING } = GPUTextureUsage;
  const usage = RENDER_ATTACHMENT | TEXTURE_BINDING;
  const target = device.createTexture({ size: [side, side], format, sampleCount, usage: usage | COPY_SRC });
  const depth = device.createTexture({ size: [side, side], format: depthFormat, sampleCount, usage });
  const module = device.createShaderModule({ code });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module },
    fragment: { module, targets: [{ format }] },
    depthStencil: { format: depthFormat, depthWriteEnabled: true, depthCompare: isReversed ? 'greater' : 'less' },
    multisample: { count: sampleCount },
  });
  const corners = panels.flatMap(cornersOf).flatMap((corner) => [...world.toGame(corner), 1]);
  const entries = [mat4.multiply(projection, view), Float32Array.of(...corners, 0, 0, 0, 0)].map((floats, binding) => {
    const buffer = device.createBuffer({
      size: floats.byteLength,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_DST,
    });
    device.queue.writeBuffer(buffer, 0, floats);
    return { binding, resource: { buffer } };
  });

  function drawPanels(): void {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
      depthStencilAttachment: {
        view: depth.createView(),
        ...{ depthClearValue: Number(!isReversed), depthLoadOp: 'clear', depthStoreOp: 'store' },
        ...(depthFormat.includes('stencil') && { stencilReadOnly: true }),
      },
    });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    if (panels.length > 0) pass.draw(6 * panels.length);
    pass.end();
    device.queue.submit([encoder.finish()]);
  }
  return { drawPanels, frame: { world, view, projection, target, depth } satisfies Partial<StormFrame> };
}

/** A texture of four bytes a pixel as RGBA, resolved if it is multisampled. */
export async function bytesOf(device: GPUDevice, texture: GPUTexture): Promise<Uint8Array> {
  const { format, usage, sampleCount } = texture;
  if (sampleCount > 1) {
    const resolved = device.createTexture({ size: [side, side], format, usage });
    const encoder = device.createCommandEncoder();
    const attachment = { view: texture.createView(), resolveTarget: resolved.createView() };
    encoder.beginRenderPass({ colorAttachments: [{ ...attachment, loadOp: 'load', storeOp: 'store' }] }).end();
    device.queue.submit([encoder.finish()]);
    return bytesOf(device, resolved);
  }
  const bytes = await readTexture(device, texture, 4);
  return format.startsWith('bgra') ? bytes.map((_, at) => bytes[at % 2 ? at : at ^ 2] ?? 0) : bytes;
}
