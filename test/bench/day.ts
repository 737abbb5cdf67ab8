/** Renders each frame of a scene's day and prints, as JSON, the mean luma of each and the largest step between two. */
import { withGpu } from '../../cli/gpu';
import { pictureRequest } from '../../cli/picture-options';
import { meanLuma } from '../../engine/bench/statistics';

const [asset = 'examples/scenes/hyperlapse.storm-scene.json', size = '160x90', quality = 'low'] = process.argv.slice(2);
const fps = 30;
const frames = 36 * fps;

void withGpu(async ({ renderer }) => {
  const request = await pictureRequest([asset], { size, quality, view: 'final' });
  const lumas = [];
  for (let frame = 0; frame <= frames; frame++)
    lumas.push(meanLuma(await renderer.renderStill(request.at(frame / fps))));
  const steps = lumas.slice(1).map((luma, frame) => Math.abs(luma - (lumas[frame] ?? NaN)));
  const largest = Math.max(...steps);
  return { largest, atFrame: steps.indexOf(largest), lumas };
  // Dawn keeps a process alive.
}).then((result) => process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit(0)));
