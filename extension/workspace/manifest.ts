import { assetKinds } from '../../schemas/kinds';
import type { Contribution } from '../contribution';

const kinds = Object.values(assetKinds);

export const workspaceManifest: Contribution = {
  contributes: {
    languages: [{ id: 'jsonc', extensions: kinds.map(({ suffix }) => suffix) }],
    jsonValidation: kinds.map(({ suffix, schemaFile }) => ({
      fileMatch: `*${suffix}`,
      url: `./schemas/json/${schemaFile}`,
    })),
    configuration: {
      properties: {
        'stormwright.presetsFolder': {
          type: 'string',
          default: 'storms/presets',
          scope: 'resource',
          description: 'Where new presets are saved, from the root of the workspace folder.',
        },
      },
    },
  },
};
