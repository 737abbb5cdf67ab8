/** The ways from one asset to another, and to its preview. */
import {
  CodeLens,
  DocumentLink,
  Location,
  Position,
  Range,
  Uri,
  commands,
  languages,
  workspace,
  type Disposable,
  type Event,
} from 'vscode';
import { builtins } from '../../schemas/builtins';
import { assetKindOf, assetKinds } from '../../schemas/kinds';
import { count } from '../../schemas/wording';
import type { Service } from '../service/protocol';
import { fileNameOf, isAsset } from '../uris';
import { plainPosition, toLocation, toRange } from './convert';
import { builtinScheme, languageId } from './names';

const top = new Position(0, 0);

function builtinText(uri: Uri): string | undefined {
  const name = fileNameOf(uri);
  const kind = assetKindOf(name);
  return kind && builtins[kind][name.slice(0, -assetKinds[kind].suffix.length)];
}

export function registerReferenceFeatures(service: Service, onDidCheck: Event<void>): Disposable[] {
  const referencesTo = async (file: string): Promise<Location[]> => (await service.referencesTo(file)).map(toLocation);
  return [
    workspace.registerTextDocumentContentProvider(builtinScheme, { provideTextDocumentContent: builtinText }),
    languages.registerDocumentLinkProvider(languageId, {
      provideDocumentLinks: async ({ uri }) =>
        (await service.links(uri.toString()))?.map(
          ({ range, target = '' }) => new DocumentLink(toRange(range), Uri.parse(target)),
        ),
    }),
    languages.registerDefinitionProvider(languageId, {
      async provideDefinition({ uri }, position) {
        const subject = await service.subjectAt(uri.toString(), plainPosition(position));
        return subject === undefined || subject === uri.toString() ? [] : new Location(Uri.parse(subject), top);
      },
    }),
    languages.registerReferenceProvider(languageId, {
      async provideReferences({ uri }, position) {
        const subject = await service.subjectAt(uri.toString(), plainPosition(position));
        return subject === undefined ? [] : referencesTo(subject);
      },
    }),
    commands.registerCommand('stormwright.showUsers', async (uri: Uri) =>
      commands.executeCommand('editor.action.showReferences', uri, top, await referencesTo(uri.toString())),
    ),
    // Two providers, so that the preview's lens does not wait for the index.
    languages.registerCodeLensProvider(languageId, {
      onDidChangeCodeLenses: onDidCheck,
      async provideCodeLenses({ uri }) {
        const users = await service.userCount(uri.toString());
        const command = {
          title: `Used by ${count(users, 'asset')}`,
          command: 'stormwright.showUsers',
          arguments: [uri],
        };
        return users > 0 ? [new CodeLens(new Range(top, top), command)] : [];
      },
    }),
    languages.registerCodeLensProvider(languageId, {
      provideCodeLenses({ uri }) {
        const command = {
          title: 'Preview',
          command: 'stormwright.openPreviewToSide',
          arguments: [uri],
        };
        return isAsset(uri) && uri.scheme !== builtinScheme ? [new CodeLens(new Range(top, top), command)] : [];
      },
    }),
  ];
}
