/** Reads and checks one file on its own. */
import type { AssetKind } from '../kinds';
import { formatVersion, limits } from '../limits';
import type { MaterialReading } from '../material/check';
import { isError, type Problem, type ProblemCode } from '../problem';
import { messageOf } from '../wording';
import type { Authored } from './authored';
import { check } from './check';
import { literalOf, wrongType } from './check-value';
import type { FileReader } from './file-reader';
import { parseJson, type JsonNode } from './parse';
import { readPng, type ImageReading } from './png';
import { problemAt, Refusal, startOf, withoutByteOrderMark, type Report } from './source';
import { strokeReaders } from './stroke-list';
import { tableReaders } from './table-list';

export interface Reading {
  /** Absent when the file was refused outright. */
  authored?: Authored;
  problems: Problem[];
}

export function refusedFile(file: string, code: ProblemCode, message: string): Reading {
  return { problems: [problemAt(code, startOf({ file, text: '' }), message)] };
}

/** Undefined when there is no such file. */
export async function readFile(
  file: string,
  kind: AssetKind,
  files: FileReader,
  earlier?: Reading,
): Promise<Reading | undefined> {
  const text = await textIn(file, files, limits.fileBytes, `an asset is ${limits.fileBytes / 2 ** 20} MiB`);
  if (typeof text !== 'string') return text;
  return earlier?.authored?.site?.source.text === withoutByteOrderMark(text) ? earlier : readText(file, kind, text);
}

/** Undefined when there is no such file. */
export async function readMaterial(
  file: string,
  files: FileReader,
  earlier?: MaterialReading,
): Promise<MaterialReading | undefined> {
  const text = await textIn(file, files, limits.materialBytes, `a material is ${limits.materialBytes / 2 ** 10} KiB`);
  if (typeof text !== 'string') return text;
  if (earlier?.material?.text === withoutByteOrderMark(text)) return earlier;
  // Few scenes have a material, so the parser is not started until one does.
  const { checkMaterial } = await import('../material/check');
  return checkMaterial({ file, text: withoutByteOrderMark(text) });
}

/** Or why it cannot be had. Undefined when there is no such file. */
async function textIn(
  file: string,
  files: FileReader,
  mostBytes: number,
  limit: string,
): Promise<string | Reading | undefined> {
  try {
    const size = await files.size(file);
    if (size === undefined) return undefined;
    if (size > mostBytes) return refusedFile(file, 'limit', `This file has ${size} bytes. The limit for ${limit}.`);
    return await files.readText(file);
  } catch (error) {
    return refusedFile(file, 'unreadable-file', `This file cannot be read: ${messageOf(error)}`);
  }
}

/** Undefined when there is no such file. */
export async function readImage(file: string, files: FileReader): Promise<ImageReading | undefined> {
  try {
    const size = await files.size(file);
    if (size === undefined) return undefined;
    if (size <= limits.imageBytes) return readPng(await files.readBytes(file));
    return { code: 'limit', fault: `has ${size} bytes. The limit for an image is ${limits.imageBytes / 2 ** 20} MiB.` };
  } catch (error) {
    return { code: 'unreadable-file', fault: `cannot be read: ${messageOf(error)}` };
  }
}

export function readText(file: string, kind: AssetKind, text: string): Reading {
  const problems: Problem[] = [];
  let errors = 0;
  const report: Report = (code, site, message, remedy) => {
    const problem = problemAt(code, site, message, remedy);
    if (isError(problem) && ++errors > limits.errorsPerFile) {
      throw new Refusal('limit', site, `Checking stopped here, at the limit of ${limits.errorsPerFile} errors.`);
    }
    problems.push(problem);
  };
  try {
    const source = { file, text: withoutByteOrderMark(text) };
    const [strokes, tables] = [strokeReaders(kind.root, source), tableReaders(kind.root, source)];
    const node = parseJson(source, report, (path, start) => strokes(path, start) ?? tables(path, start));
    // The keys of another version would only add noise.
    if (!hasKnownVersion(node, report)) return { problems };
    return { authored: check(kind.root, { node, path: '', report }), problems };
  } catch (error) {
    if (error instanceof Refusal) return { problems: [...problems, error.problem] };
    throw error;
  }
}

function hasKnownVersion(root: JsonNode, report: Report): boolean {
  const node = root.type === 'object' && root.members.get('version')?.value;
  const version = node && literalOf(node);
  if (!node || typeof version !== 'number' || version === formatVersion) return true;
  if (version > formatVersion) {
    const message = `This file is version ${version}, and this Stormwright reads version ${formatVersion}. Update Stormwright.`;
    report('unsupported-version', node, message);
  } else {
    wrongType({ node, path: 'version', report }, `${formatVersion}`);
  }
  return false;
}
