import type { ExportFormat } from './format';
import { pictureFormat } from './pictures/picture-format';
import { ktx2Format } from './volumes/ktx2-format';
import { vdbFormat } from './volumes/vdb-format';

/** By the name that `--format` takes, in the order that the editor lists them. */
export const exportFormats: Record<string, ExportFormat> = {
  picture: pictureFormat,
  vdb: vdbFormat,
  ktx2: ktx2Format,
};
