import {
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  StreamTarget,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  type VideoCodec,
} from 'mediabunny';
import type { Chunks, Patch, VideoSettings } from '../../engine/export/format';

/** The most widely played first. */
const containers = {
  mp4: {
    format: () => new Mp4OutputFormat({ fastStart: 'reserve' }),
    codecs: ['avc', 'hevc', 'vp9', 'av1'] as VideoCodec[],
  },
  webm: { format: () => new WebMOutputFormat(), codecs: ['vp9', 'av1', 'vp8'] as VideoCodec[] },
};

/** Encodes through WebCodecs. */
export async function* encodeVideo(settings: VideoSettings, pictures: Chunks, patches: Patch[]): Chunks {
  const { extension, width, height, fps, frameCount } = settings;
  const { format, codecs } = extension === '.mp4' ? containers.mp4 : containers.webm;
  // Anything less draws bands across a sky.
  const quality = new Quality('very-high');
  const codec = await getFirstEncodableVideoCodec(codecs, { width, height, quality });
  if (!codec) {
    throw new Error(`This editor cannot encode ${extension} at ${width} × ${height}. Try another size or file type.`);
  }
  const fresh: Uint8Array[] = [];
  let length = 0;
  // The muxer never leaves a gap, and goes back to fill in sizes and tables.
  const write = ({ position, data }: Patch): void => {
    const added = data.subarray(length - position);
    if (position < length) patches.push({ position, data: data.slice(0, length - position) });
    fresh.push(added);
    length += added.length;
  };
  const output = new Output({ format: format(), target: new StreamTarget(new WritableStream({ write })) });
  const source = new VideoSampleSource({ codec, quality });
  output.addVideoTrack(source, { frameRate: fps, maximumPacketCount: frameCount });
  await output.start();
  let index = 0;
  for await (const pixels of pictures) {
    const layout = { format: 'RGBX', codedWidth: width, codedHeight: height } as const;
    const sample = new VideoSample(pixels, { ...layout, timestamp: index++ / fps, duration: 1 / fps });
    await source.add(sample).finally(() => sample.close());
    yield* fresh.splice(0);
  }
  await output.finalize();
  yield* fresh;
}
