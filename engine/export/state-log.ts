/** Each frame of a sequence has a log of its own, so that machines that share a shot never write the same file. */
import { version } from '../../package.json';
import { fingerprint, hashWords } from '../../schemas/fingerprint';
import { stateRecords } from '../runtime/state-records';
import { timelineOf } from '../runtime/timeline';
import { jsonFile, type ExportFile, type ExportFormat, type ExportJob } from './format';

interface StateLog {
  /** Equal for jobs whose frames are interchangeable. */
  source: string;
  fileOf(job: ExportJob, frame: number): ExportFile;
}

export function logNameOf(mainFile: string): string {
  return `${mainFile}.state.json`;
}

export function stateLog(format: ExportFormat, { scene, options, frames, viewpoint }: ExportJob): StateLog {
  const fps = frames?.fps ?? 1;
  // A material's own fingerprint holds its path, which differs from machine to machine.
  const portable = { ...scene, clouds: { ...scene.clouds, material: scene.clouds.material?.code } };
  const key = fingerprint([version, format.title, portable, options, fps, viewpoint]);
  const words = Uint32Array.from(new TextEncoder().encode(key));
  const source = hashWords(words, 0, words.length, 0).toString(16);
  const timeline = timelineOf(scene);
  const fileOf = (job: ExportJob, frame: number): ExportFile => {
    const { name, time } = job;
    const record = (): object => ({
      frame,
      time,
      fps,
      file: name,
      source,
      ...format.state?.(job),
      events: [...timeline.events((frame - 1) / fps, time)],
      states: stateRecords(scene, timeline.stateAt(time), time),
    });
    return jsonFile(logNameOf(name), record, 0);
  };
  return { source, fileOf };
}
