import { runNode } from '../../../scripts/setup/commands.mjs';
import { bundleTests } from '../../launch/bundle.mjs';
import { alone, ms } from '../rows.mjs';

export async function measure() {
  runNode('esbuild.mjs', 'extension', 'webviews');
  const [bundle] = await bundleTests(['test/bench/preview.ts']);
  const { firstFrameMs, atOnce, later, still } = await (await import(bundle)).default.measurePreview();
  const orbiting = (when, { fps, size, drawing }) =>
    alone(`orbiting ${when}, ${size} in ${drawing}`, `${fps.toFixed(1)} fps`, '≥ 10 fps');
  return [
    'The preview on `auto` with no GPU, in VS Code',
    alone('from the click to the first storm frame', ms(firstFrameMs)),
    orbiting('at once', atOnce),
    orbiting('once all is compiled', later),
    alone(`from a pause to a converged ${still.size}`, ms(still.afterMs)),
  ];
}
