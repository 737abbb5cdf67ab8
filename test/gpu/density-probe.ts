/** Asks the renderer's own density functions about points, with the resources of a frame that it has just drawn. */
import { Kernel } from '../../engine/renderer/gpu/kernel';
import { Recorder } from '../../engine/renderer/gpu/recorder';
import type { FrameRequest } from '../../engine/renderer/renderer';
import type { CloudKind } from '../../engine/runtime/queries/region';
import type { Vec3 } from '../../schemas/field';
import { linkedShaders } from '../../shaders/linked';
import { session } from './harness';
import { defined } from '../unit/defined';

/** For each pass, WGSL that sets `found` to a bit for each of its kinds that is at `p`. */
const probes = {
  volume: {
    kinds: ['storm', 'rain'],
    body: `for (var index = 0u; index < 8u; index++) {
      if extractBits(frame.shown, index, 1u) == 0u { continue; }
      let cloud = sample_storm(p, index).cloud;
      found |= u32(cloud.edge > 0.0 && cloud.extinction > 0.0) | (u32(cloud.mist > 0.0 && p.z > 0.0) << 1u);
    }`,
  },
  // The ray comes from afar, so that a cloud counts here wherever it is listed.
  field: {
    kinds: ['field'],
    body: `let ray = Ray(p - vec3f(2400.0, 3200.0, 0.0), vec3f(0.6, 0.8, 0.0), 0.0);
      var walk = walk_along(vec2f(0.0, 8000.0), 4096u);
      var batch: Batch;
      while !is_walked(walk) {
        gather(&walk, ray, &batch);
        for (var i = 0u; i < batch.count; i++) {
          var cloud = load_cumulus(batch.records[i]);
          found |= u32(heap_at(&cloud, p - cloud.foot, f32(id.x % 4u)).edge > 0.0);
        }
      }`,
  },
  deck: {
    kinds: ['deck'],
    body: 'found = u32(p.z > weather.deck.slab.x && p.z < weather.deck.slab.y && deck_edge(deck_at(p, true)).x > 0.0);',
  },
} satisfies Record<string, { kinds: CloudKind[]; body: string }>;

const kernels = new Map<string, Kernel>();

function kernelFor(device: GPUDevice, pass: keyof typeof probes): Kernel {
  const { code, entryPoints } = defined(linkedShaders.passes[pass]);
  const reached = defined(entryPoints.march ?? entryPoints.fill).bindings.filter(
    ({ group, name }) => group === 0 || name.startsWith('field'),
  );
  const entry = `
    @group(1) @binding(30) var<storage, read_write> probed: array<vec4f>;
    @compute @workgroup_size(64) fn probe_points(@builtin(global_invocation_id) id: vec3u) {
      if id.x >= arrayLength(&probed) { return; }
      ${reached.map(({ name }) => `_ = ${code.includes(`> ${name}: array`) ? '&' : ''}${name};`).join(' ')}
      let p = probed[id.x].xyz;
      var found = 0u;
      ${probes[pass].body}
      probed[id.x].w = f32(found);
    }`;
  const module = device.createShaderModule({ code: code + entry });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module, entryPoint: 'probe_points' } });
  const bindings = [...reached, { name: 'probed', group: 1, binding: 30 }];
  return new Kernel(device, pipeline, { workgroupSize: [64, 1, 1], bindings });
}

/** The kinds of cloud, of those that a pass draws, at each point of the world. Placed clouds count as `field`. */
export async function drawnAt(
  pass: keyof typeof probes,
  request: FrameRequest,
  points: Vec3[],
): Promise<CloudKind[][]> {
  const { device, renderer } = await session();
  await renderer.prepare(request);
  renderer.draw(request);
  const [east, north] = request.camera.position;
  const data = Float32Array.from(points.flatMap(([x, y, z]) => [x - east, y - north, z, 0]));
  const { COPY_DST, COPY_SRC, MAP_READ, STORAGE } = GPUBufferUsage;
  const probed = device.createBuffer({ size: data.byteLength, usage: STORAGE | COPY_DST | COPY_SRC });
  const mapped = device.createBuffer({ size: data.byteLength, usage: MAP_READ | COPY_DST });
  device.queue.writeBuffer(probed, 0, data);
  const kernel = kernels.get(pass) ?? kernelFor(device, pass);
  kernels.set(pass, kernel);
  const recorder = new Recorder(renderer['context']);
  recorder.dispatch('probe', kernel, [points.length, 1], { ...renderer['passes'].field['grid'], probed });
  recorder.encoder.copyBufferToBuffer(probed, 0, mapped, 0, data.byteLength);
  recorder.submit();
  await mapped.mapAsync(GPUMapMode.READ);
  const found = new Float32Array(mapped.getMappedRange());
  return points.map((_, index) => probes[pass].kinds.filter((_, bit) => (defined(found[4 * index + 3]) >> bit) & 1));
}
