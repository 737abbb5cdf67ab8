/** `Export…`, for every format in the registry. */
import { commands, Uri, window, workspace, type ExtensionContext } from 'vscode';
import { splitName, type ExportFormat, type ExportJob } from '../../engine/export/format';
import { editorFormats } from '../../engine/export/formats';
import { choiceOption, parseOptions, type OptionTable, type OptionTexts } from '../../engine/export/options';
import {
  firstFile,
  framesOf,
  stemOfAsset,
  timeOptionsFor,
  timeOptions,
  withNumberPlace,
} from '../../engine/export/sequence';
import { assetPatterns } from '../../schemas/kinds';
import { asMessage, showFailure } from '../editors/messages';
import { activeFile } from '../preview/preview-manager';
import type { Previews } from '../preview/start';
import { fileNameOf, folderOf, isAsset } from '../uris';
import { askForFormat, askForSettings } from './choices';
import { askForDestination, askToReplace } from './destination';
import { runInTab } from './export-tab';
import { subjectOf, type Subject } from './subject';
import { UriFolder } from './uri-folder';

/** The last choices in this workspace. */
interface Remembered {
  format?: string;
  folder?: string;
  texts?: Record<string, OptionTexts>;
}

const memoryKey = 'export';

export function startExports(context: ExtensionContext, previews: Previews): void {
  // The Storms view passes its row, and the other menus a file.
  const run = (target?: Uri | { file?: string }): Promise<void> => {
    const named = target instanceof Uri ? target : target?.file && Uri.parse(target.file);
    const file = [named || activeFile(), previews.feedOf()?.asset].find((each) => each && isAsset(each));
    if (file) return exportAsset(file, context, previews).catch(showFailure);
    void window.showInformationMessage(`Open a ${assetPatterns} file to export it.`);
    return Promise.resolve();
  };
  context.subscriptions.push(commands.registerCommand('stormwright.export', run));
}

async function exportAsset(
  file: Uri,
  { workspaceState, extensionUri }: ExtensionContext,
  previews: Previews,
): Promise<void> {
  const last = workspaceState.get<Remembered>(memoryKey, {});
  const subject = await subjectOf(file, previews.feedOf(file));
  const name = await askForFormat(`Export ${fileNameOf(file)}`, last.format);
  const format = editorFormats[name ?? ''];
  if (!name || !format) return;

  const table = settingsOf(format);
  const jobOf = (texts: OptionTexts): ExportJob => jobFor(format, table, texts, subject, stemOfAsset(fileNameOf(file)));
  const texts = await askForSettings(
    {
      ...{ title: `Export ${format.title}`, table, scene: subject.scene },
      blanks: { frames: 'just one', ...(subject.viewpoint && { camera: 'as in the preview' }) },
      keysOf: ({ frames }) =>
        Object.keys(table).filter((key) => format.timing !== 'sequence' || key !== (frames ? 'time' : 'fps')),
      check: (given) => firstFile(format, jobOf(given)),
    },
    { ...last.texts?.[name], ...subject.texts },
  );
  if (!texts) return;
  const beside = file.scheme === 'untitled' ? workspace.workspaceFolders?.[0]?.uri : folderOf(file);
  const destination = await askForDestination(
    format,
    jobOf(texts),
    last.folder ? Uri.parse(last.folder) : (beside ?? Uri.file('/')),
  );
  if (!destination) return;
  const job = { ...jobOf(texts), name: destination.name };
  const consent = await askToReplace(format, job, destination);
  if (!consent) return;

  // Names and times belong to one asset and one moment.
  const lasting = Object.entries(texts).filter(
    ([key]) => key === 'frames' || (table[key]?.default && !['time', 'view'].includes(key)),
  );
  const remembered = { ...last.texts, [name]: Object.fromEntries(lasting) };
  await workspaceState.update(memoryKey, { format: name, folder: destination.folder.toString(), texts: remembered });
  const folder = new UriFolder(destination.folder);
  if (await runInTab({ format: name, job, ...consent }, folder, extensionUri)) {
    void announce(job, Uri.joinPath(destination.folder, folder.lastWritten ?? ''), destination.folder);
  }
}

function settingsOf({ extensions, timing, options }: ExportFormat): OptionTable {
  const choices = Object.fromEntries(extensions.map((extension) => [extension, '']));
  const fileType = choiceOption({
    title: 'File type',
    description: 'The kind of file',
    choices,
    default: extensions[0] ?? '',
  });
  return { ...(extensions.length > 1 && { fileType }), ...options, ...timeOptionsFor(timing) };
}

function jobFor(
  format: ExportFormat,
  table: OptionTable,
  texts: OptionTexts,
  subject: Subject,
  stem: string,
): ExportJob {
  const { scene, asset } = subject;
  const viewpoint = texts.camera ? undefined : subject.viewpoint;
  const { fileType = format.extensions[0] ?? '' } = parseOptions(table, texts);
  const { time, frames, fps } = parseOptions(timeOptions, texts);
  const name = stem + String(fileType);
  const job = { scene, asset, viewpoint, options: parseOptions(format.options, texts), name, time };
  return frames ? { ...job, name: withNumberPlace(name), frames: framesOf(frames, fps) } : job;
}

async function announce({ name }: ExportJob, written: Uri, folder: Uri): Promise<void> {
  const canOpen = ['.png', '.mp4', '.webm'].includes(splitName(fileNameOf(written))[1]);
  const message = `Exported ${name} to ${workspace.asRelativePath(folder)}.`;
  const actions = [...(canOpen ? ['Open'] : []), ...(workspace.getWorkspaceFolder(written) ? ['Reveal'] : [])];
  const answer = await window.showInformationMessage(asMessage(message), ...actions);
  if (answer) await commands.executeCommand(answer === 'Open' ? 'vscode.open' : 'revealInExplorer', written);
}
