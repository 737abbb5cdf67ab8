import type { Zlib } from './format';

/** On the web platform's own streams. */
export const streamZlib: Zlib = {
  async deflate(bytes) {
    const packed = new Response(bytes).body?.pipeThrough(new CompressionStream('deflate'));
    return new Uint8Array(await new Response(packed).arrayBuffer());
  },

  async *deflateAll(chunks) {
    const source = chunks[Symbol.asyncIterator]();
    const plain = new ReadableStream<Uint8Array<ArrayBuffer>>({
      async pull(controller) {
        const { done, value } = await source.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
    });
    try {
      yield* plain.pipeThrough(new CompressionStream('deflate'));
    } finally {
      await source.return?.();
    }
  },
};
