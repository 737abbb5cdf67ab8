/** Renderers built from altered shaders, which show what the picture would be without some part of the method. */
import assert from 'node:assert/strict';
import { Renderer } from '../../engine/renderer/renderer';
import type { ShaderLibrary } from '../../shaders/library';
import { linkedShaders } from '../../shaders/linked';

/** Our shaders, with a statement put at the start of a function in every pass that has it. */
export function withFirstStatement(functionName: string, statement: string, shaders = linkedShaders): ShaderLibrary {
  const opening = new RegExp(`fn ${functionName}\\([^{]*\\{`);
  const sources = Object.entries(shaders.passes);
  assert.ok(
    sources.some(([, { code }]) => opening.test(code)),
    `No shader has a function named ${functionName}.`,
  );
  const passes = sources.map(([name, pass]) => [
    name,
    { ...pass, code: pass.code.replace(opening, `$& ${statement}`) },
  ]);
  return { ...shaders, passes: Object.fromEntries(passes) };
}

export async function withRenderer<Result>(
  device: GPUDevice,
  shaders: ShaderLibrary,
  work: (renderer: Renderer) => Promise<Result>,
): Promise<Result> {
  const renderer = await Renderer.create(device, shaders);
  try {
    return await work(renderer);
  } finally {
    renderer.destroy();
  }
}
