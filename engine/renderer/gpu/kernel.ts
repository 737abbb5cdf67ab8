import type { EntryPoint } from '../../../shaders/library';
import type { Image } from './memory';

export type Resource = Image | GPUBuffer | GPUBufferBinding | GPUSampler;
/** Resources by the names of their WGSL variables. */
export type Bindings = Record<string, Resource>;

/** Enough for every storm and band of a frame. Resizes and a canvas's textures leave stale ones, which age out. */
const cachedGroups = 160;

interface Group {
  bindings: EntryPoint['bindings'];
  layout: GPUBindGroupLayout;
  /** The latest first. */
  made: { resources: (Resource | undefined)[]; group: GPUBindGroup }[];
}

function bindingResource(resource: Resource): GPUBindingResource {
  if ('view' in resource) return resource.view;
  return 'usage' in resource ? { buffer: resource } : resource;
}

/** A compiled entry point, which finds its resources by name. */
export class Kernel {
  private readonly groups: Group[];

  constructor(
    private readonly device: GPUDevice,
    readonly pipeline: GPUComputePipeline,
    readonly entryPoint: EntryPoint,
  ) {
    const { bindings } = entryPoint;
    this.groups = Array.from({ length: 1 + Math.max(...bindings.map(({ group }) => group)) }, (_, index) => ({
      bindings: bindings.filter(({ group }) => group === index),
      layout: pipeline.getBindGroupLayout(index),
      made: [],
    }));
  }

  /** Group 0 is taken from `shared` and group 1 from `own`. */
  bindGroups(shared: Bindings, own: Bindings): GPUBindGroup[] {
    return this.groups.map((group, index) => this.bind(group, index === 0 ? shared : own));
  }

  private bind({ bindings, layout, made }: Group, from: Bindings): GPUBindGroup {
    const resources = bindings.map(({ name }) => from[name]);
    const known = made.find((other) => resources.every((resource, at) => resource === other.resources[at]));
    if (known) return known.group;
    const entries = bindings.map(({ name, binding }, at) => {
      const resource = resources[at];
      if (!resource) throw new Error(`${this.pipeline.label} has no resource for "${name}".`);
      return { binding, resource: bindingResource(resource) };
    });
    const group = this.device.createBindGroup({ layout, entries });
    if (made.unshift({ resources, group }) > cachedGroups) made.pop();
    return group;
  }
}
