/** What the soak does. Each phase starts and ends with the preview open and up to date. */
import assert from 'node:assert/strict';
import { contrast, difference } from '../e2e/picture';
import { eventually } from '../launch/eventually';
import { previewIn } from '../launch/workbench.mjs';
import { editCycle, usualSize, type SoakedPreview } from './soaked-preview';

export interface Phase {
  name: string;
  /** The steps in all, and in a round. Memory is measured after each round, and the first warms it up. */
  steps: number;
  round: number;
  step(preview: SoakedPreview, index: number): Promise<void>;
  check?(preview: SoakedPreview): Promise<void>;
}

// prettier-ignore
const sizes = [[1, 1], [97, 3], [2, 61], [1, 40], [40, 1], [130, 75], [3, 3], [64, 64], [9, 7], usualSize] as const;

/** A preview that has been through a lot must show what a new one does. */
async function matchesNewPreview(preview: SoakedPreview): Promise<void> {
  const soaked = await preview.converged();
  await preview.close();
  await preview.open();
  assert.ok(contrast(soaked) > 0.02, 'The picture is blank.');
  const apart = difference(soaked, await preview.converged());
  assert.ok(apart < 0.01, `The picture differs by ${apart} from that of a new preview.`);
}

export function phases(drawsAll: boolean): Phase[] {
  return [
    {
      name: 'reloads',
      steps: 1000,
      round: editCycle,
      async step(preview) {
        await preview.edit();
        await preview.drawn();
      },
    },
    {
      name: 'resizes',
      steps: 200,
      round: 2 * sizes.length,
      async step(preview, index) {
        const [width, height] = sizes[index % sizes.length] ?? usualSize;
        await preview.resize(width, height);
        const drawnSize = () => preview.canvas.evaluate((canvas: HTMLCanvasElement) => [canvas.width, canvas.height]);
        await eventually(async () => assert.deepEqual(await drawnSize(), [width, height]));
      },
      check: matchesNewPreview,
    },
    {
      name: 'opens and closes',
      steps: 100,
      round: 10,
      async step(preview, index) {
        await preview.close();
        // Compiling takes seconds with no GPU, so most are closed while they wait for it.
        const isDrawn = drawsAll || index % 10 === 9;
        await preview.open(isDrawn);
        if (isDrawn) await preview.drawn();
      },
    },
    {
      name: 'device losses',
      steps: 10,
      round: 2,
      async step(preview, index) {
        // Before, and during, the drawing of an edit.
        if (index % 2 === 0) await preview.loseDevice();
        await preview.edit();
        if (index % 2 === 1) await preview.loseDevice();
        // It recovers by itself only from the first.
        if (index > 0) await previewIn(preview.window.page).getByRole('button', { name: 'Try again' }).click();
        await preview.converged();
      },
    },
  ];
}
