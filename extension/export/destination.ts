/** Where an export goes, and whether it may replace what is there. Each gives undefined if the user backs out. */
import { Uri, window } from 'vscode';
import { splitName, type ExportFormat, type ExportJob } from '../../engine/export/format';
import { hasNumberPlace, namesTaken, withNumberPlace } from '../../engine/export/sequence';
import { count } from '../../schemas/wording';
import { asMessage } from '../editors/messages';
import { fileNameOf, folderOf } from '../uris';
import { namesIn } from './uri-folder';

export interface Destination {
  folder: Uri;
  name: string;
  /** The name that the save dialog was given, and has itself asked about replacing. */
  confirmed?: string;
}

const listedNames = 5;

export async function askForDestination(
  format: ExportFormat,
  job: ExportJob,
  start: Uri,
): Promise<Destination | undefined> {
  const title = `Export ${format.title}`;
  if (format.extensions.length === 0) {
    const options = { title, defaultUri: start, canSelectFolders: true, canSelectFiles: false, openLabel: 'Export' };
    const [folder] = (await window.showOpenDialog(options)) ?? [];
    return folder && { folder, name: job.name };
  }
  const [, extension] = splitName(job.name);
  const filters = { [format.title]: [extension.slice(1)] };
  const file = await window.showSaveDialog({
    title,
    defaultUri: Uri.joinPath(start, job.name),
    filters,
    saveLabel: 'Export',
  });
  if (!file) return undefined;
  const confirmed = fileNameOf(file);
  const name = format.extensions.includes(splitName(confirmed)[1]) ? confirmed : confirmed + extension;
  return {
    folder: folderOf(file),
    name: job.frames && !hasNumberPlace(name) ? withNumberPlace(name) : name,
    confirmed,
  };
}

export async function askToReplace(
  format: ExportFormat,
  job: ExportJob,
  { folder, confirmed }: Destination,
): Promise<{ resume: boolean } | undefined> {
  const taken = namesTaken(format, job, await namesIn(folder)).filter((name) => name !== confirmed);
  if (taken.length === 0) return { resume: false };
  const more = taken.length > listedNames ? [`and ${taken.length - listedNames} more`] : [];
  const advice = job.frames
    ? ['', 'Resume keeps the frames that this same export has finished, and replaces the rest.']
    : [];
  const answer = await window.showWarningMessage(
    `Replace ${count(taken.length, 'file')} in ${asMessage(fileNameOf(folder))}?`,
    { modal: true, detail: asMessage([...taken.slice(0, listedNames), ...more, ...advice].join('\n')) },
    ...(job.frames ? ['Resume', 'Replace'] : ['Replace']),
  );
  return answer === undefined ? undefined : { resume: answer === 'Resume' };
}
