import type { ExportFormat } from './format';
import { panoramaFormat } from './pictures/panorama-format';
import { pictureFormat } from './pictures/picture-format';
import { videoFormat } from './pictures/video-format';
import { texturesFormat } from './textures/textures-format';
import { atlasFormat } from './volumes/atlas-format';
import { ktx2Format } from './volumes/ktx2-format';
import { vdbFormat } from './volumes/vdb-format';

/** By the name that `--format` takes, in the order that the editor lists them. */
export const exportFormats: Record<string, ExportFormat> = {
  picture: pictureFormat,
  panorama: panoramaFormat,
  vdb: vdbFormat,
  ktx2: ktx2Format,
  atlas: atlasFormat,
  textures: texturesFormat,
};

/** The editor has video too, which it lists second. */
export const editorFormats: Record<string, ExportFormat> = {
  picture: pictureFormat,
  video: videoFormat,
  ...exportFormats,
};
