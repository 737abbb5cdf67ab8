import {
  BufferTarget,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  VideoSample,
  VideoSampleSource,
  WebMOutputFormat,
  type VideoCodec,
} from 'mediabunny';
import type { Chunks, VideoSettings } from '../../engine/export/format';

/** The most widely played first. */
const containers = {
  mp4: { format: () => new Mp4OutputFormat(), codecs: ['avc', 'hevc', 'vp9', 'av1'] as VideoCodec[] },
  webm: { format: () => new WebMOutputFormat(), codecs: ['vp9', 'av1', 'vp8'] as VideoCodec[] },
};

/** Encodes through WebCodecs. */
export async function* encodeVideo({ extension, width, height, fps }: VideoSettings, pictures: Chunks): Chunks {
  const { format, codecs } = extension === '.mp4' ? containers.mp4 : containers.webm;
  // Anything less draws bands across a sky.
  const quality = new Quality('very-high');
  const codec = await getFirstEncodableVideoCodec(codecs, { width, height, quality });
  if (!codec) {
    throw new Error(`This editor cannot encode ${extension} at ${width} × ${height}. Try another size or file type.`);
  }
  const output = new Output({ format: format(), target: new BufferTarget() });
  const source = new VideoSampleSource({ codec, quality });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  let index = 0;
  for await (const pixels of pictures) {
    const layout = { format: 'RGBX', codedWidth: width, codedHeight: height } as const;
    const sample = new VideoSample(pixels, { ...layout, timestamp: index++ / fps, duration: 1 / fps });
    await source.add(sample).finally(() => sample.close());
  }
  await output.finalize();
  yield new Uint8Array(output.target.buffer ?? []);
}
