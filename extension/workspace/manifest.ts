import { assetGlob, assetKindNames, assetKinds } from '../../schemas/kinds';
import { command, type Contribution } from '../contribution';
import { defaultPresetsFolder, newCommand, stormsView } from './names';
import { walkthrough } from './walkthrough';

const icon = './extension/workspace/media/storm.svg';
const inView = `view == ${stormsView}`;
const newItems = assetKindNames.map((kind, rank) => ({
  command: `stormwright.${newCommand(kind)}`,
  group: `new@${rank}`,
}));
const titleCase = (title: string): string => title.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());

export const workspaceManifest: Contribution = {
  activationEvents: [`workspaceContains:${assetGlob}`],
  contributes: {
    commands: [
      command('new', 'New…', 'add'),
      ...assetKindNames.map((kind) => command(newCommand(kind), `New ${titleCase(assetKinds[kind].title)}…`)),
      command('validateWorkspace', 'Validate Workspace', 'check-all'),
      command('previewRow', 'Open Preview to the Side', 'open-preview'),
      command('openWalkthrough', 'Get Started'),
    ],
    submenus: [{ id: 'stormwright.new', label: 'New Storm Asset' }],
    menus: {
      'stormwright.new': newItems,
      'explorer/context': [
        {
          submenu: 'stormwright.new',
          when: 'explorerResourceIsFolder && !explorerResourceReadonly',
          group: 'navigation@9',
        },
      ],
      'file/newFile': newItems.map(({ command }) => ({ command })),
      'view/title': [
        { command: 'stormwright.new', when: inView, group: 'navigation@1' },
        { command: 'stormwright.validateWorkspace', when: inView, group: 'navigation@2' },
      ],
      'view/item/context': [
        { command: 'stormwright.previewRow', when: `${inView} && viewItem == asset`, group: 'inline' },
      ],
      commandPalette: [{ command: 'stormwright.previewRow', when: 'false' }],
    },
    viewsContainers: { activitybar: [{ id: 'stormwright', title: 'Storms', icon }] },
    views: { stormwright: [{ id: stormsView, name: 'Storms', icon }] },
    viewsWelcome: [
      {
        view: stormsView,
        contents: [
          'There are no storms in this workspace yet.',
          '[New Preset…](command:stormwright.newPreset)',
          'The [walkthrough](command:stormwright.openWalkthrough) shows how to make one.',
        ].join('\n'),
      },
    ],
    walkthroughs: [walkthrough],
    configuration: {
      properties: {
        'stormwright.presetsFolder': {
          type: 'string',
          default: defaultPresetsFolder,
          scope: 'resource',
          description: 'Where new presets are saved, from the root of the workspace folder.',
        },
      },
    },
  },
};
