import type { Layout } from '../../shaders/library';
import { linkedShaders } from '../../shaders/linked';
import { watching, type Session } from './harness';

/** Rewrites the uniforms from `start` to `end` so that they say nothing has moved since the previous frame. */
function hold(floats: Float32Array, layout: Layout, start: number, end: number): void {
  if (layout.kind === 'array') {
    for (let at = start; at < end; at += layout.stride / 4) hold(floats, layout.element, at, at + layout.stride / 4);
  }
  if (layout.kind !== 'struct') return;
  const members = Object.entries(layout.members);
  members.forEach(([name, member], index) => {
    const [from, to] = [start + member.offset / 4, start + (members[index + 1]?.[1].offset ?? layout.size) / 4];
    const camera = start + (layout.members.camera?.offset ?? 0) / 4;
    if (['advance', 'travel', 'camera_travel'].includes(name)) floats.fill(0, from, to);
    else if (name === 'previous_camera') floats.copyWithin(from, camera, camera + to - from);
    else hold(floats, member.layout, from, to);
  });
}

/** Runs `work` with the history kept as ever, but left where it was in the picture. */
export function withoutFollowing<Result>({ device, renderer }: Session, work: () => Promise<Result>): Promise<Result> {
  const onWrite = (written: GPUBuffer, _: number, floats: Float32Array): void => {
    for (const [name, struct] of Object.entries({ frame: 'Frame', weather: 'Weather', storms: 'Storms' })) {
      const { buffer, offset, size } = renderer.context.shared[name] as Required<GPUBufferBinding>;
      if (buffer === written) hold(floats, linkedShaders.structs[struct] as Layout, offset / 4, (offset + size) / 4);
    }
  };
  return watching(device.queue, 'writeBuffer', onWrite, work);
}
