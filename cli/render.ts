import { pictureFormat } from '../engine/export/pictures/picture-format';
import type { Command } from './command';
import { exportAs, whenUsage } from './export';
import { usageOf } from './option-flags';

export const render: Command = {
  usage: `stormwright render ASSET --out FILE [--frames A-B [--fps N] [--resume]] [OPTIONS]
  Draws a converged picture, or a sequence of them.
  --out          A .png, or an .exr of linear light. In a sequence, #### becomes the frame number
${usageOf(pictureFormat.options)}
${whenUsage}`,

  run: (args) => exportAs(pictureFormat, args, {}),
};
