import { exportFormat } from '../format';
import { flagOption } from '../options';
import { pictureFile, picturesAtOnce } from './picture-file';
import { frameRequestOf, shotOptions } from './shot';

export const pictureFormat = exportFormat({
  title: 'Picture',
  description: 'A converged still, or a numbered sequence of them',
  extensions: ['.png', '.exr'],
  timing: 'sequence',
  options: {
    ...shotOptions,
    transparent: flagOption({ title: 'Transparent', description: 'Cloud, rain and lightning alone, with alpha' }),
  },
  framesAtOnce: (job) => picturesAtOnce(frameRequestOf(job)),
  state: (job) => ({ camera: frameRequestOf(job).camera }),
  files: (job) => [
    pictureFile(job.name, { ...frameRequestOf(job), backdrop: job.options.transparent ? 'none' : 'world' }),
  ],
});
