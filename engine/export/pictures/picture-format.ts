import { exportFormat, splitName } from '../format';
import { pictureFormats } from '../picture-files';
import { frameRequestOf, shotOptions } from './shot';

export const pictureFormat = exportFormat({
  title: 'Picture',
  description: 'A converged still, or a numbered sequence of them',
  extensions: ['.png', '.exr'],
  timing: 'sequence',
  options: shotOptions,
  state: (job) => ({ camera: frameRequestOf(job).camera }),
  files(job) {
    const request = frameRequestOf(job);
    const { encoding, encode } = pictureFormats[splitName(job.name)[1] as '.png'];
    return [
      {
        name: job.name,
        async *chunks({ renderer }) {
          yield encode(await renderer.renderStill(request, encoding), request.width, request.height);
        },
      },
    ];
  },
});
