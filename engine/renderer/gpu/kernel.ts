import type { EntryPoint } from '../../../shaders/library';
import type { Image } from './memory';

export type Resource = Image | GPUBuffer | GPUSampler;
/** Resources by the names of their WGSL variables. */
export type Bindings = Record<string, Resource>;

/** Enough for every storm and light band of a frame. Resizes leave stale sets behind, which age out. */
const cachedSets = 320;

function bindingResource(resource: Resource): GPUBindingResource {
  if ('view' in resource) return resource.view;
  return 'size' in resource ? { buffer: resource } : resource;
}

/** A compiled entry point, which finds its resources by name. */
export class Kernel {
  /** The latest first. */
  private readonly cache: { resources: Resource[]; groups: GPUBindGroup[] }[] = [];

  constructor(
    private readonly device: GPUDevice,
    readonly pipeline: GPUComputePipeline,
    readonly entryPoint: EntryPoint,
  ) {}

  /** Group 0 is taken from `shared` and group 1 from `own`. */
  bindGroups(shared: Bindings, own: Bindings): GPUBindGroup[] {
    const { bindings } = this.entryPoint;
    const resources = bindings.map(({ name, group }) => {
      const resource = (group === 0 ? shared : own)[name];
      if (!resource) throw new Error(`${this.pipeline.label} has no resource for "${name}".`);
      return resource;
    });
    // Group 1 is listed last, and is where two sets differ.
    const cached = this.cache.find((set) => set.resources.findLast((each, at) => each !== resources[at]) === undefined);
    if (cached) return cached.groups;

    const groups = Array.from({ length: 1 + Math.max(...bindings.map(({ group }) => group)) }, (_, index) =>
      this.device.createBindGroup({
        layout: this.pipeline.getBindGroupLayout(index),
        entries: bindings.flatMap(({ group, binding }, at) =>
          group === index ? { binding, resource: bindingResource(resources[at] as Resource) } : [],
        ),
      }),
    );
    if (this.cache.unshift({ resources, groups }) > cachedSets) this.cache.pop();
    return groups;
  }
}
