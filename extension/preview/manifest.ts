import type { CueAction } from '../../schemas/cues';
import { qualityNames } from '../../schemas/preview-options';
import { command, whenAsset, type Contribution } from '../contribution';

const openPreview = 'stormwright.openPreviewToSide';
const menuItem = { command: openPreview, when: whenAsset(), group: 'navigation' };

/** Each is the command `stormwright.<key>`. An ellipsis tells that it asks for something. */
export const runtimeTitles: Record<CueAction | 'applyPreset' | 'showState' | 'clearCommands', string> = {
  create: 'Create Storm',
  dissolve: 'Dissolve Storm',
  showMature: 'Show Mature Storm',
  hide: 'Hide Storm',
  setCreateSeconds: 'Set Create Duration…',
  setDissolveSeconds: 'Set Dissolve Duration…',
  playLightning: 'Play Lightning',
  stopLightning: 'Stop Lightning',
  enableMotion: 'Enable Motion',
  disableMotion: 'Disable Motion',
  pauseMotion: 'Pause Motion',
  resumeMotion: 'Resume Motion',
  resetMotion: 'Reset Motion',
  setMotionTime: 'Set Motion Time…',
  playProfile: 'Play Profile',
  reverseProfile: 'Play Profile in Reverse',
  pauseProfile: 'Pause Profile',
  stopProfile: 'Stop Profile',
  loopProfile: 'Toggle Profile Loop',
  setProfileTime: 'Set Profile Time…',
  selectProfileKey: 'Select Profile Key…',
  applyPreset: 'Apply Preset to Storm…',
  showState: 'Show Runtime State',
  clearCommands: 'Clear Runtime Commands',
};

export const previewManifest: Contribution = {
  activationEvents: ['onWebviewPanel:stormwright.preview'],
  contributes: {
    commands: [
      command('openPreviewToSide', 'Open Preview to the Side', 'open-preview'),
      command('saveViewAsCamera', 'Save View as Camera'),
      ...Object.entries(runtimeTitles).map(([name, title]) => command(name, title)),
    ],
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
