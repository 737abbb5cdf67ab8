/** Prints, as JSON, what checking and compiling a material take, and how far the checker agrees with the compiler. */
import { withGpu } from '../../cli/gpu';
import { percentile } from '../../engine/bench/statistics';
import { checkMaterial } from '../../schemas/material/check';
import { sceneFields } from '../../schemas/scene';
import { requestFor } from '../gpu/look';
import { agreementOn } from '../gpu/material-slips';
import { exampleMaterial } from '../unit/materials';

const saves = 5;

void withGpu(async ({ device, renderer, adapterName }) => {
  const [checks, compiles]: [number[], number[]] = [[], []];
  const scene = sceneFields.default;
  await renderer.prepare(requestFor(scene));
  for (let save = 0; save < saves; save++) {
    // A number that no driver has seen, so that none answers from its cache.
    const text = exampleMaterial('mackerel-sky').replace('0.016', `${0.016 + 1e-3 * Math.random()}`);
    const began = performance.now();
    const { material } = checkMaterial({ file: 'a.wgsl', text });
    const checked = performance.now();
    await renderer.prepare(requestFor({ ...scene, clouds: { ...scene.clouds, material } }));
    checks.push(checked - began);
    compiles.push(performance.now() - checked);
  }
  const times = { firstCheck: checks[0], check: percentile(checks, 0.5), compile: percentile(compiles, 0.5) };
  return { adapterName, ...times, ...(await agreementOn(device, 5000)) };
  // Dawn keeps a process alive.
}).then((result) => process.stdout.write(`${JSON.stringify(result)}\n`, () => process.exit(0)));
