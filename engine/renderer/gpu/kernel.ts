import type { EntryPoint } from '../../../shaders/library';
import type { Image } from './memory';

export type Resource = Image | GPUBuffer | GPUBufferBinding | GPUSampler;
/** Resources by the names of their WGSL variables. */
export type Bindings = Record<string, Resource>;

/** The bind groups that have been made, by each of their resources in turn. They go when one of those does. */
interface Made {
  group?: GPUBindGroup;
  after?: WeakMap<Resource, Made>;
}

interface Group {
  bindings: EntryPoint['bindings'];
  layout: GPUBindGroupLayout;
  made: Made;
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
      made: {},
    }));
  }

  /** Group 0 is taken from `shared` and group 1 from `own`. */
  bindGroups(shared: Bindings, own: Bindings): GPUBindGroup[] {
    return this.groups.map((group, index) => this.bind(group, index === 0 ? shared : own));
  }

  private bind({ bindings, layout, made }: Group, from: Bindings): GPUBindGroup {
    let known = made;
    for (const { name } of bindings) {
      const resource = from[name];
      if (!resource) throw new Error(`${this.pipeline.label} has no resource for "${name}".`);
      const after = (known.after ??= new WeakMap());
      known = after.get(resource) ?? {};
      if (!known.group && !known.after) after.set(resource, known);
    }
    return (known.group ??= this.device.createBindGroup({
      layout,
      entries: bindings.map(({ name, binding }) => ({ binding, resource: bindingResource(from[name] as Resource) })),
    }));
  }
}
