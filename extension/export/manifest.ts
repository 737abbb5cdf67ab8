import { command, whenAsset, type Contribution } from '../contribution';
import { stormsView } from '../workspace/names';

const forAsset = { command: 'stormwright.export', when: whenAsset() };

export const exportManifest: Contribution = {
  contributes: {
    commands: [command('export', 'Export…', 'export')],
    menus: {
      'editor/title': [{ ...forAsset, group: 'stormwright' }],
      'explorer/context': [{ ...forAsset, group: '5b_importexport' }],
      'view/item/context': [{ ...forAsset, when: `view == ${stormsView} && viewItem == asset` }],
    },
  },
};
