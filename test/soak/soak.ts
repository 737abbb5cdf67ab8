import assert from 'node:assert/strict';
import { parseArgs } from 'node:util';
import { parseNumber } from '../../schemas/typed';
import { eventually } from '../launch/eventually';
import { VisualWindow } from '../launch/visual-window';
import { installGpuLedger } from './gpu-ledger';
import { allowances, measureMemory, type Memory } from './memory';
import { phases, type Phase } from './phases';
import { SoakedPreview } from './soaked-preview';

const names = Object.keys(allowances) as (keyof Memory)[];

function printRow(label: string, cells: string[]): void {
  console.log(label.padEnd(24) + cells.map((cell, at) => cell.padStart((names[at]?.length ?? 0) + 2)).join(''));
}

/** Each kind of memory that stays, for the last third of the samples, further above its least than it may. */
function leaks(samples: Memory[]): string[] {
  return names.flatMap((name) => {
    const values = samples.map((sample) => sample[name]);
    const [least, last] = [Math.min(...values), Math.min(...values.slice(-Math.ceil(values.length / 3)))];
    return last - least <= allowances[name] ? [] : `${name} grew from ${least.toFixed(1)} to ${last.toFixed(1)}`;
  });
}

/** Returns its faults. */
async function runPhase(preview: SoakedPreview, phase: Phase, share: number): Promise<string[]> {
  const rounds = Math.max(Math.round((share * phase.steps) / phase.round), 2);
  const samples: Memory[] = [];
  for (let done = 0; done < rounds * phase.round;) {
    await phase.step(preview, done++);
    if (done % phase.round !== 0) continue;
    await preview.converged();
    const memory = await measureMemory(preview.window);
    samples.push(memory);
    printRow(
      `${done} ${phase.name}`,
      names.map((name) => memory[name].toFixed(name.endsWith('MiB') ? 1 : 0)),
    );
  }
  await phase.check?.(preview);
  return leaks(samples).map((leak) => `Over the ${phase.name}, ${leak}.`);
}

/** A soak that finds nothing counts only if it can find something. */
async function checkInstruments({ window, canvas }: SoakedPreview): Promise<void> {
  const before = await measureMemory(window);
  await window.inHost(() => void Object.assign(globalThis, { leaked: new Array(2 ** 20).fill(0.5) }));
  await canvas.evaluate(() => {
    Object.assign(globalThis, { leaked: new Array(2 ** 20).fill(0.5) });
    gpuLedger.devices.forEach((_, device) => device.createBuffer({ size: 2 ** 20, usage: GPUBufferUsage.STORAGE }));
  });
  assert.match(leaks([before, await measureMemory(window)]).join(), /GPU MiB.*GPU objects.*page heap.*host heap/);
  await canvas.evaluate(() =>
    gpuLedger.devices.forEach((_, device) => {
      device.createBuffer({ size: 4, usage: 0 });
      // An error arrives only after a submit.
      device.queue.submit([]);
    }),
  );
  await eventually(async () => assert.match(await window.page.evaluate(() => soakWindow.errors.join()), /usage/));
}

async function soak(): Promise<void> {
  const { values } = parseArgs({ options: { share: { type: 'string' }, 'draw-all': { type: 'boolean' } } });
  const share = parseNumber('--share', values.share ?? '1', 0, 100);
  const window = await VisualWindow.start({
    gpu: true,
    width: 700,
    height: 400,
    settings: { 'stormwright.preview.quality': 'low', 'workbench.localHistory.enabled': false },
  });
  try {
    const { page } = window;
    const faults: string[] = [];
    page.setDefaultTimeout(300_000);
    await page.addInitScript(installGpuLedger);
    await page.evaluate(installGpuLedger);
    const preview = await SoakedPreview.start(window);
    printRow('After', names);
    for (const phase of phases(values['draw-all'] ?? false)) faults.push(...(await runPhase(preview, phase, share)));
    faults.push(...window.complaints, ...(await page.evaluate(() => soakWindow.errors.splice(0))));
    await checkInstruments(preview);
    console.log(faults.join('\n') || `No leak and no WebGPU error, and all ${preview.edits} edits were drawn.`);
    process.exitCode = faults.length > 0 ? 1 : 0;
  } finally {
    await window.stop();
  }
}

void soak();
