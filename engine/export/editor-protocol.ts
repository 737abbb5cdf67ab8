/** What the page that draws an export asks of the extension host, which has the files. */
import type { ExportJob, Patch } from './format';
import type { Progress } from './progress';
import type { ExportFolder } from './run-export';

export interface EditorExport {
  /** A key of `editorFormats`. */
  format: string;
  job: ExportJob;
  resume: boolean;
}

export interface ExportHostFunctions extends Omit<ExportFolder, 'stage'> {
  /** A page that is moved to another window loads again, and so asks again. */
  begin(): EditorExport;
  /** A file is staged in parts. This returns what it is called until it is committed. */
  open(name: string): Promise<string>;
  put(staged: string, part: Patch): Promise<void>;
  finish(staged: string): Promise<void>;
  report(progress: Progress): void;
  /** With the reason, if it failed. */
  end(failure?: string): void;
  cancel(): void;
}
