import type { EntryPoint } from '../../../shaders/library';
import type { Image } from './memory';

export type Resource = Image | GPUBuffer | GPUSampler;
/** Resources by the names of their WGSL variables. */
export type Bindings = Record<string, Resource>;

/** Enough for every storm and light band of a frame. Resizes leave stale sets behind, which age out. */
const cachedSets = 320;

const identities = new WeakMap<Resource, number>();
let nextIdentity = 0;

function identityOf(resource: Resource): number {
  let identity = identities.get(resource);
  if (identity === undefined) identities.set(resource, (identity = nextIdentity++));
  return identity;
}

function bindingResource(resource: Resource): GPUBindingResource {
  if ('view' in resource) return resource.view;
  return 'size' in resource ? { buffer: resource } : resource;
}

/** A compiled entry point, which finds its resources by name. */
export class Kernel {
  private readonly cache = new Map<string, GPUBindGroup[]>();

  constructor(
    private readonly device: GPUDevice,
    readonly pipeline: GPUComputePipeline,
    readonly entryPoint: EntryPoint,
  ) {}

  /** Group 0 is taken from `shared` and group 1 from `own`. */
  bindGroups(shared: Bindings, own: Bindings): GPUBindGroup[] {
    const found = this.entryPoint.bindings.map(({ name, group, binding }) => {
      const resource = (group === 0 ? shared : own)[name];
      if (!resource) throw new Error(`${this.pipeline.label} has no resource for "${name}".`);
      return { group, binding, resource };
    });
    const key = found.map(({ resource }) => identityOf(resource)).join();
    const cached = this.cache.get(key);
    if (cached) return cached;

    const groups = Array.from({ length: 1 + Math.max(...found.map(({ group }) => group)) }, (_, index) =>
      this.device.createBindGroup({
        layout: this.pipeline.getBindGroupLayout(index),
        entries: found
          .filter(({ group }) => group === index)
          .map(({ binding, resource }) => ({ binding, resource: bindingResource(resource) })),
      }),
    );
    if (this.cache.size >= cachedSets) this.cache.clear();
    this.cache.set(key, groups);
    return groups;
  }
}
