import { builtinPrefix, builtinReferences, builtins } from '../builtins';
import { fileSuffixes } from '../field';
import { assetKindOf, assetKinds, nounFor, type AssetKindName } from '../kinds';
import { limits } from '../limits';
import type { MaterialReading } from '../material/check';
import type { Material } from '../material/material';
import type { FlowImage } from '../paint/image';
import type { Problem, Remedy } from '../problem';
import { RecentAnswers } from '../recent';
import { didYouMean, quote } from '../wording';
import type { FileReader } from './file-reader';
import { writing, writingNearest } from './fixes';
import { PathSpeller } from './letter-case';
import { isAbsolute } from './paths';
import type { ImageReading } from './png';
import { readFile, readImage, readMaterial, readText, type Reading } from './read';
import type { Report, Site } from './source';

/** What one load has gathered so far. */
export interface Findings {
  report: Report;
  problems: Problem[];
  dependencies: Set<string>;
}

/** Bytes. What is pushed out is read again when it is next needed, so a workspace of any size fits. */
const memoryForReadings = 48 * 2 ** 20;
const memoryForMaterials = 8 * 2 ** 20;
const memoryForImages = 100 * 2 ** 20;

/** Roughly. A value takes far more room than its text, but a long text is mostly strokes, which are packed. */
function bytesOf(reading: Reading | undefined): number {
  const length = reading?.authored?.site?.source.text.length ?? 0;
  return 500 * (1 + (reading?.problems.length ?? 0)) + 2 * length + 12 * Math.min(length, 100_000);
}

/** Opens the assets, images and materials that references lead to, and remembers the latest. */
export class Library {
  private readonly readings = new RecentAnswers(memoryForReadings, bytesOf);
  private readonly images = new RecentAnswers<ImageReading | undefined>(
    memoryForImages,
    (reading) => 500 + (reading?.image?.texels.byteLength ?? 0),
  );
  private readonly materials = new RecentAnswers<MaterialReading | undefined>(
    memoryForMaterials,
    (reading) => 500 * (1 + (reading?.problems.length ?? 0)) + 8 * (reading?.material?.code.length ?? 0),
  );
  private speller: PathSpeller;

  constructor(private readonly files: FileReader) {
    this.speller = new PathSpeller(files);
  }

  /** Undefined when there is no such file. */
  read(file: string, kind: AssetKindName): Promise<Reading | undefined> {
    return this.readings.ask(file, (earlier) => readFile(file, assetKinds[kind], this.files, earlier));
  }

  /** Undefined, with an error reported at the reference, if it leads to no asset of this kind. */
  async open(reference: string, site: Site, kind: AssetKindName, findings: Findings): Promise<Reading | undefined> {
    if (reference.startsWith(builtinPrefix)) return openBuiltin(reference, site, kind, findings.report);
    const file = await this.locate(reference, site, kindFault(reference, kind), findings);
    if (file === undefined) return undefined;
    const reading = await this.read(file, kind);
    if (reading) return reading;
    return missing(reference, site, findings.report, creating(reference, file));
  }

  /** Undefined, with an error reported at the reference, if it leads to no image that can be used. */
  async openImage(reference: string, site: Site, findings: Findings): Promise<FlowImage | undefined> {
    const file = await this.locate(reference, site, suffixFault(reference, fileSuffixes.image), findings);
    if (file === undefined) return undefined;
    const reading = await this.images.ask(file, () => readImage(file, this.files));
    if (!reading) return missing(reference, site, findings.report);
    if (!reading.image) findings.report(reading.code, site, `${quote(reference)} ${reading.fault}`);
    return reading.image;
  }

  /** Undefined, with a problem reported, if the reference leads to no material that may be run. */
  async openMaterial(reference: string, site: Site, findings: Findings): Promise<Material | undefined> {
    const file = await this.locate(reference, site, suffixFault(reference, fileSuffixes.material), findings);
    if (file === undefined) return undefined;
    const reading = await this.materials.ask(file, (earlier) => readMaterial(file, this.files, earlier));
    if (!reading) return missing(reference, site, findings.report, creating(reference, file));
    findings.problems.push(...reading.problems);
    if ((await this.files.isTrusted?.()) ?? true) return reading.material;
    const message = `${quote(reference)} is a shader, which runs only in a trusted workspace. The built-in deck stands in.`;
    findings.report('untrusted-material', site, message);
    return undefined;
  }

  /** Reads the file again the next time that it is needed. Text that is as it was is not checked again. */
  forget(file: string): void {
    for (const answers of [this.readings, this.images, this.materials]) answers.doubt(file);
  }

  forgetAll(): void {
    for (const answers of [this.readings, this.images, this.materials]) answers.doubtAll();
    this.forgetFolders();
  }

  /** Lists each folder again the next time that it is needed. */
  forgetFolders(): void {
    this.speller = new PathSpeller(this.files);
  }

  private async locate(
    reference: string,
    site: Site,
    wrongKind: string | undefined,
    { report, dependencies }: Findings,
  ): Promise<string | undefined> {
    if (reference.length > limits.referenceLength) {
      report('limit', site, `This path is longer than the limit of ${limits.referenceLength} characters.`);
      return undefined;
    }
    if (/[\b\f\n\r\t]/.test(reference)) {
      // Quoting it again gives back the path as it was typed.
      const fixes = [writing(JSON.stringify(reference).slice(1, -1).replaceAll(/\\+/g, '/'))];
      report('missing-reference', site, `A single backslash in ${quote(reference)} starts an escape. Write "/".`, {
        fixes,
      });
      return undefined;
    }
    if (reference.includes('\uFFFD')) {
      report('encoding', site, 'This path has letters that are not in UTF-8. Save the file as UTF-8.');
      return undefined;
    }
    if (wrongKind) {
      report('wrong-kind', site, `${quote(reference)} ${wrongKind}`);
      return undefined;
    }
    if (isAbsolute(reference)) {
      report(
        'missing-reference',
        site,
        `${quote(reference)} is absolute. Write the path from the folder of this file.`,
      );
      return undefined;
    }

    const { file, onDisk } = (await this.speller.follow(reference, site)) ?? {};
    if (file === undefined) {
      report('missing-reference', site, `${quote(reference)} cannot be found until this file is saved in a folder.`);
      return undefined;
    }
    dependencies.add(file);
    if (!onDisk) return file;
    dependencies.add(onDisk.file);
    const message = `${quote(reference)} differs in letter case from the name on disk. Write ${quote(onDisk.path)}.`;
    report('reference-case', site, message, { fixes: [writing(onDisk.path)] });
    return undefined;
  }
}

/** What is wrong with the name of the file, if it is not that of this kind of asset. */
function kindFault(reference: string, kind: AssetKindName): string | undefined {
  const actual = assetKindOf(reference);
  if (actual === kind) return undefined;
  const expected = `a *${assetKinds[kind].suffix} file or "${builtinPrefix}<name>"`;
  return `is ${actual ? `a ${nounFor(actual)}, ` : ''}not a ${nounFor(kind)}. Name ${expected}.`;
}

function suffixFault(reference: string, suffix: string): string | undefined {
  return reference.toLowerCase().endsWith(suffix) ? undefined : `is not a *${suffix} file.`;
}

function creating(reference: string, file: string): Remedy {
  return { fixes: [{ title: `Create ${quote(reference)}`, create: file }] };
}

function missing(reference: string, site: Site, report: Report, remedy?: Remedy): undefined {
  report(
    'missing-reference',
    site,
    `There is no file ${quote(reference)}. Paths start from the folder of this file.`,
    remedy,
  );
  return undefined;
}

function openBuiltin(reference: string, site: Site, kind: AssetKindName, report: Report): Reading | undefined {
  const text = Object.entries(builtins[kind]).find(([name]) => builtinPrefix + name === reference)?.[1];
  if (text !== undefined) return readText(reference, assetKinds[kind], text);
  const advice = didYouMean(reference, builtinReferences(kind));
  report(
    'missing-reference',
    site,
    `There is no built-in ${nounFor(kind)} ${quote(reference)}.${advice}`,
    writingNearest(reference, builtinReferences(kind)),
  );
  return undefined;
}
