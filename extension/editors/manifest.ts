import { visualKinds } from '../../schemas/editor-protocol';
import { assetKinds } from '../../schemas/kinds';
import { command, whenAsset, type Contribution } from '../contribution';
import { viewTypeOf } from './view-types';

const isVisualAsset = whenAsset([...visualKinds]);
const inVisualEditor = `activeCustomEditorId =~ /^stormwright\\./`;
const inPresetEditor = `activeCustomEditorId == ${viewTypeOf('preset')}`;
const presetCommands = ['stormwright.savePresetAs', 'stormwright.loadPreset'];

export const editorsManifest: Contribution = {
  contributes: {
    customEditors: visualKinds.map((kind) => ({
      viewType: viewTypeOf(kind),
      displayName: `${assetKinds[kind].title} editor`,
      selector: [{ filenamePattern: `*${assetKinds[kind].suffix}` }],
      // Text stays the default, so that diffs, search results and the Problems panel lead to a line.
      priority: 'option',
    })),
    commands: [
      command('openVisualEditor', 'Open Visual Editor', 'settings'),
      command('openAsText', 'Open as Text', 'go-to-file'),
      command('savePresetAs', 'Save Preset As…', 'save-as'),
      command('loadPreset', 'Load Preset…', 'folder-opened'),
    ],
    menus: {
      'editor/title': [
        {
          command: 'stormwright.openVisualEditor',
          when: `${isVisualAsset} && !activeCustomEditorId`,
          group: 'navigation',
        },
        { command: 'stormwright.openAsText', when: inVisualEditor, group: 'navigation' },
        ...presetCommands.map((name) => ({ command: name, when: whenAsset(['preset']), group: 'stormwright' })),
      ],
      'explorer/context': [{ command: 'stormwright.openVisualEditor', when: isVisualAsset, group: 'navigation' }],
      commandPalette: [
        { command: 'stormwright.openVisualEditor', when: `${isVisualAsset} || resourceScheme == untitled` },
        { command: 'stormwright.openAsText', when: inVisualEditor },
        ...presetCommands.map((name) => ({ command: name, when: `${whenAsset(['preset'])} || ${inPresetEditor}` })),
      ],
    },
  },
};
