/** All that the host can ask of the service. */
import {
  TextDocument,
  type Position,
  type Range,
  type TextDocumentContentChangeEvent,
} from 'vscode-json-languageservice';
import { assetKindOf, type AssetKindName } from '../../schemas/kinds';
import { editsForMoves, type Move } from '../../schemas/workspace/moves';
import type { Root } from '../../schemas/workspace/search';
import { assetTextOf, type AssetText } from './asset-text';
import { colorsIn, spellingsOf } from './colors';
import { completionsAt } from './completion';
import type { Shade } from './curve-picture';
import { fixesIn, textEdits } from './fixes';
import { formatting } from './formatting';
import { hintsIn } from './hints';
import { hoverAt } from './hover';
import { LiveIndex } from './live-index';
import { linksIn, referencesTo, subjectAt } from './navigation';
import { rowsBelow, type Row } from './outline';
import type { Host } from './protocol';

/** The host turns this many symbols, folds or hints into its own in a few milliseconds. */
const mostResults = 1000;

/** The answer is undefined for a document that has closed meanwhile, or is too large. */
type Request<Args extends unknown[], Answer> = (file: string, ...args: Args) => Promise<Awaited<Answer> | undefined>;

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- Its type is the protocol.
export function createService(host: Host) {
  const live = new LiveIndex(host);
  const { documents, tree } = live;

  function onDocument<Args extends unknown[], Answer>(
    answer: (document: TextDocument, ...args: Args) => Answer | undefined,
  ): Request<Args, Answer> {
    return async (file, ...args): Promise<Awaited<Answer> | undefined> => {
      const document = documents.get(file);
      return document && (await answer(document, ...args));
    };
  }
  function onText<Args extends unknown[], Answer>(
    answer: (text: AssetText, ...args: Args) => Answer,
  ): Request<Args, Answer> {
    return onDocument((document, ...args: Args) => {
      const text = assetTextOf(document);
      return text && answer(text, ...args);
    });
  }

  return {
    async scan(roots: Root[]) {
      live.index.scan(roots);
      return (await live.current()).summary();
    },
    noteFiles: (created: string[], changed: string[], deleted: string[]) => live.noteFiles(created, changed, deleted),
    async openDocument(file: string, version: number, text: string, isUnsaved: boolean, isChecked: boolean) {
      documents.add(file, version, text, isUnsaved);
      live.index.hold(file, isChecked);
      await live.currentForDocuments();
    },
    async changeDocument(file: string, version: number, changes: TextDocumentContentChangeEvent[], isUnsaved: boolean) {
      documents.change(file, version, changes, isUnsaved);
      live.index.noteTyped(file);
      await live.currentForDocuments();
    },
    async closeDocument(file: string) {
      documents.delete(file);
      live.index.hold(file, false);
      await live.currentForDocuments();
    },

    assets: async (kind: AssetKindName) => (await live.current()).assets().filter((file) => assetKindOf(file) === kind),
    usersOf: async (file: string) => (await live.current()).usersOf(file),
    userCount: async (file: string) => (await live.current()).usersOf(file).length,
    rowsBelow: async (parent?: Row) => rowsBelow(parent, await live.current()),
    referencesTo: async (file: string) => referencesTo(file, tree, await live.current()),
    async editsForMoves(moves: Move[]) {
      const planned = await editsForMoves(tree, await live.current(), moves);
      return planned.map(({ file, text, edits }) => ({
        file,
        edits: textEdits(TextDocument.create(file, 'jsonc', 0, text), edits),
      }));
    },

    links: onDocument((document) => linksIn(document, tree)),
    subjectAt: onDocument((document, position: Position) => subjectAt(document, position, tree)),
    fixes: onDocument(async (document, range: Range) =>
      fixesIn(document, range, (await live.currentForDocuments()).problems.of(document.uri)),
    ),
    completions: onText((text, position: Position) => completionsAt(text, position, tree)),
    hover: onText((text, position: Position, shade: Shade) => hoverAt(text, position, shade)),
    hints: onText(async (text) => (await hintsIn(text, await live.currentForDocuments())).slice(0, mostResults)),
    colors: onText(colorsIn),
    colorSpellings: spellingsOf,
    symbols: onText(({ library, document, json }) =>
      library.findDocumentSymbols2(document, json, { resultLimit: mostResults }),
    ),
    folds: onText(({ library, document }) => library.getFoldingRanges(document, { rangeLimit: mostResults })),
    selections: onText(({ library, document, json }, positions: Position[]) =>
      library.getSelectionRanges(document, positions, json),
    ),
    format: onText(formatting),
  };
}
