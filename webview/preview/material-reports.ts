import { effect, signal } from '@preact/signals';
import type { GpuSession } from './gpu-session';
import type { PreviewModel } from './preview-model';
import type { HostLink } from './storm-view';

/** Draws a material once it has compiled, and tells the host what the GPU made of it. Returns what stops it. */
export function followMaterials(model: PreviewModel, session: GpuSession, link: HostLink): () => void {
  const answers = signal(0);
  let told = '';
  return effect(() => {
    const state = session.state.value;
    if (state.kind !== 'drawing') return;
    const { materials } = state.painter.renderer;
    materials.onCompiled = () => {
      answers.value++;
      state.loop.restart();
    };
    // The first frame follows the first compile.
    void [answers.value, session.painted.value];
    const material = model.scene.value?.clouds.material;
    const stopped = state.painter.stoppedLoop.value;
    const isStopped =
      stopped?.scene === model.scene.value && stopped?.error.material.fingerprint === material?.fingerprint;
    const faults = material && (isStopped ? stopped?.error.faults : materials.faultsOf(material));
    const verdict = faults ? `${material.fingerprint} ${faults.length}` : '';
    if (faults && verdict !== told) link.post({ type: 'compiled', fingerprint: material.fingerprint, faults });
    told = verdict;
  });
}
