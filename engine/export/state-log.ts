/** Each frame of a sequence has a log of its own, so that machines that share a shot never write the same file. */
import { fingerprint, hashWords } from '../../schemas/fingerprint';
import { stateRecords } from '../runtime/state-records';
import { timelineOf } from '../runtime/timeline';
import { jsonFile, type ExportFile, type ExportFormat, type ExportJob } from './format';

interface StateLog {
  /** Equal for jobs whose frames are interchangeable. */
  source: string;
  fileOf(job: ExportJob, frame: number): ExportFile;
}

export function stateLog(format: ExportFormat, { scene, options, frames, viewpoint }: ExportJob): StateLog {
  const fps = frames?.fps ?? 1;
  const words = Uint32Array.from(new TextEncoder().encode(fingerprint([format.title, scene, options, fps, viewpoint])));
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
    return jsonFile(`${name}.state.json`, record, 0);
  };
  return { source, fileOf };
}
