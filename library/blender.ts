import type { Context } from '../engine/renderer/gpu/context';
import type { StructBuffer } from '../engine/renderer/gpu/struct-buffer';
import { linkedShaders } from '../shaders/linked';

/** `linear` is exposed light, for a game's own tone mapping. `display` is tone-mapped as Stormwright's pictures are. */
export type Output = 'linear' | 'display';

/** What a multisampled target needs for smooth outlines. */
export interface Outlines {
  distances: GPUTextureView;
  depth: GPUTextureView;
  emptyDepth: number;
}

const over: GPUBlendComponent = { srcFactor: 'one', dstFactor: 'one-minus-src-alpha' };

/** Draws pictures into a game's colour targets, whatever their format. */
export class Blender {
  private readonly device: GPUDevice;
  private readonly module: GPUShaderModule;
  private readonly settings: StructBuffer;
  private readonly pipelines = new Map<string, GPURenderPipeline>();

  constructor(context: Context) {
    this.device = context.device;
    this.module = this.device.createShaderModule({
      label: 'host_blend',
      code: linkedShaders.passes.host_blend?.code ?? '',
    });
    this.settings = context.structBuffer('HostBlend');
  }

  /** Puts a premultiplied picture, with its light multiplied by `gain`, over what the target holds. */
  blend(
    encoder: GPUCommandEncoder,
    picture: GPUTexture,
    target: GPUTexture,
    output: Output,
    gain: number,
    outlines?: Outlines,
  ): void {
    this.settings.write({ gain, empty_depth: outlines?.emptyDepth ?? 0 });
    const resources = [picture.createView(), { buffer: this.settings.buffer }];
    if (outlines) resources.push(outlines.distances, outlines.depth);
    this.draw(encoder, this.pipelineFor(outlines ? 'over_samples' : 'over_pixels', target, output), resources, target);
  }

  toneMap(encoder: GPUCommandEncoder, source: GPUTexture, target: GPUTexture): void {
    this.draw(encoder, this.pipelineFor('opaque', target, 'display'), [source.createView()], target);
  }

  private pipelineFor(entryPoint: string, { format, sampleCount }: GPUTexture, output: Output): GPURenderPipeline {
    const label = `host_blend.${entryPoint} ${format} ${sampleCount} ${output}`;
    const { module } = this;
    const pipeline =
      this.pipelines.get(label) ??
      this.device.createRenderPipeline({
        label,
        layout: 'auto',
        vertex: { module },
        fragment: {
          module,
          entryPoint,
          constants: { DISPLAY: Number(output === 'display'), SRGB_FORMAT: Number(format.endsWith('-srgb')) },
          targets: [{ format, blend: entryPoint === 'opaque' ? undefined : { color: over, alpha: over } }],
        },
        multisample: { count: sampleCount },
      });
    this.pipelines.set(label, pipeline);
    return pipeline;
  }

  private draw(
    encoder: GPUCommandEncoder,
    pipeline: GPURenderPipeline,
    resources: GPUBindingResource[],
    target: GPUTexture,
  ): void {
    const { device } = this;
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    const view = target.createView({ mipLevelCount: 1 });
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'load', storeOp: 'store' }] });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
    pass.draw(3);
    pass.end();
  }
}
