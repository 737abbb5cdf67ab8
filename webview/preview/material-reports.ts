import { effect, signal } from '@preact/signals';
import type { GpuSession } from './gpu-session';
import type { PreviewModel } from './preview-model';
import type { HostLink } from './storm-view';

/** Draws a material once it has compiled, and tells the host what the compiler made of it. Returns what stops it. */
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
    const faults = material && materials.faultsOf(material);
    const verdict = faults ? material.fingerprint : '';
    if (faults && verdict !== told) link.post({ type: 'compiled', fingerprint: verdict, faults });
    told = verdict;
  });
}
