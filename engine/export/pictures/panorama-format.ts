import type { FrameRequest } from '../../renderer/frame-request';
import { radians } from '../../runtime/math';
import { add } from '../../runtime/vector';
import { exportFormat, type ExportJob } from '../format';
import { numberOption, type ExportOption, type OptionValues } from '../options';
import { pictureFile, picturesAtOnce } from './picture-file';
import { frameRequestOf, longestSide, shotOptions } from './shot';

const width = numberOption({
  title: 'Resolution',
  description: 'The width in pixels, which is twice the height',
  default: 4096,
  range: [2, longestSide],
  integer: true,
  suggestions: () => ({ 2048: '2K', 4096: '4K', 8192: '8K', 16384: '16K' }),
});

const resolution: ExportOption<number> = {
  ...width,
  parse(label, text) {
    const value = width.parse(label, text);
    if (value % 2 !== 0) throw new Error(`${label} must be even, since a panorama is half as high as it is wide.`);
    return value;
  },
};

const options = {
  resolution,
  camera: shotOptions.camera,
  heading: numberOption({
    title: 'Heading',
    description: 'What lies in the middle, in degrees clockwise from north',
    default: 0,
    range: [-360, 360],
  }),
  quality: shotOptions.quality,
};

/** The shape of the picture for which a scene with no camera is framed. */
const framedSize: [number, number] = [16, 9];

/** Only the camera's place counts: the horizon is level, whichever way it looks. */
function requestOf(job: ExportJob<OptionValues<typeof options>>): FrameRequest {
  const { resolution, heading } = job.options;
  const { camera, ...request } = frameRequestOf({
    ...job,
    options: { ...job.options, size: framedSize, view: 'final' },
  });
  const target = add(camera.position, [Math.sin(radians(heading)), Math.cos(radians(heading)), 0]);
  const level = { position: camera.position, target, fovDegrees: 180 };
  return { ...request, camera: level, width: resolution, height: resolution / 2, isPanorama: true };
}

export const panoramaFormat = exportFormat({
  title: 'Panorama',
  description: 'All round the camera in linear light, for skyboxes and image lighting',
  extensions: ['.exr', '.hdr'],
  timing: 'sequence',
  options,
  framesAtOnce: (job) => picturesAtOnce(requestOf(job)),
  state: (job) => ({ camera: requestOf(job).camera }),
  files: (job) => [pictureFile(job.name, requestOf(job))],
});
