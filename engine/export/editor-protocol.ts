/** What the page that draws an export asks of the extension host, which has the files. */
import type { ExportJob } from './format';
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
  /** A file is sent in parts: room is made for it, the parts are put in, and then it is staged. */
  open(name: string, length: number): void;
  put(name: string, offset: number, bytes: Uint8Array): void;
  stage(name: string): Promise<string>;
  report(progress: Progress): void;
  /** With the reason, if it failed. */
  end(failure?: string): void;
  cancel(): void;
}
