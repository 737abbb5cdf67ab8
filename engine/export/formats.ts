import type { ExportFormat } from './format';
import { pictureFormat } from './pictures/picture-format';

/** By the name that `--format` takes, in the order that the editor lists them. */
export const exportFormats: Record<string, ExportFormat> = {
  picture: pictureFormat,
};
