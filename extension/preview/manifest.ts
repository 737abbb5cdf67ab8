import { qualityNames } from '../../schemas/preview-options';
import { command, whenAsset, type Contribution } from '../contribution';

const openPreview = 'stormwright.openPreviewToSide';
const menuItem = { command: openPreview, when: whenAsset(), group: 'navigation' };

export const previewManifest: Contribution = {
  activationEvents: ['onWebviewPanel:stormwright.preview'],
  contributes: {
    commands: [command('openPreviewToSide', 'Open Preview to the Side', 'open-preview')],
    menus: { 'editor/title': [menuItem], 'explorer/context': [menuItem] },
    keybindings: [{ command: openPreview, key: 'ctrl+k v', mac: 'cmd+k v', when: `editorFocus && ${whenAsset()}` }],
    configuration: {
      properties: {
        'stormwright.preview.reload': {
          type: 'string',
          enum: ['onSave', 'onType'],
          default: 'onSave',
          enumDescriptions: ['Show the files as they are on disk.', 'Show unsaved text as it is typed.'],
          description: 'When the preview shows an edit.',
        },
        'stormwright.preview.quality': {
          type: 'string',
          enum: ['auto', ...qualityNames],
          default: 'auto',
          enumDescriptions: [
            'Trades quality and resolution to hold the frame rate, and refines a still picture.',
            'The fastest level, at full resolution.',
            'Between low and high, at full resolution.',
            'The best live level, at full resolution.',
            'The slow, exact picture that the other levels are measured against.',
          ],
          description: 'The quality that a preview starts with.',
        },
        'stormwright.preview.maxFps': {
          type: 'number',
          minimum: 1,
          default: 60,
          description: 'The most frames that a preview draws in a second.',
        },
      },
    },
  },
};
