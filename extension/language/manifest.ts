import { assetKinds } from '../../schemas/kinds';
import type { Contribution } from '../contribution';
import { languageId } from './names';

const suffixes = Object.values(assetKinds).map(({ suffix }) => suffix);
const icon = './extension/preview/tab-icon.svg';

export const languageManifest: Contribution = {
  contributes: {
    languages: [
      {
        id: languageId,
        aliases: ['Stormwright'],
        extensions: suffixes,
        configuration: './extension/language/configuration.json',
        icon: { light: icon, dark: icon },
      },
    ],
    grammars: [
      {
        language: languageId,
        scopeName: 'source.json.comments.stormwright',
        path: './extension/language/grammar.json',
      },
    ],
    configurationDefaults: {
      // A user's own "*.json" would otherwise claim the assets. Among associations, the longest pattern wins.
      'files.associations': Object.fromEntries(suffixes.map((suffix) => [`*${suffix}`, languageId])),
      [`[${languageId}]`]: {
        'editor.quickSuggestions': { strings: true },
        'editor.suggest.insertMode': 'replace',
        'editor.inlayHints.maximumLength': 100,
      },
    },
  },
};
