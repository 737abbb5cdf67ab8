/** Well under the default limit on a buffer's size. */
const bytesPerStrip = 64 * 2 ** 20;

/** The texels of a 2D texture, top row first, with no padding. All copies are submitted before this returns. */
export async function readTexture(
  device: GPUDevice,
  texture: GPUTexture,
  bytesPerTexel: number,
): Promise<Uint8Array<ArrayBuffer>> {
  const { width, height } = texture;
  const rowBytes = width * bytesPerTexel;
  const bytesPerRow = Math.ceil(rowBytes / 256) * 256;
  const stripRows = Math.floor(bytesPerStrip / bytesPerRow);
  const texels = new Uint8Array(rowBytes * height);

  async function readStrip(top: number): Promise<void> {
    const rows = Math.min(stripRows, height - top);
    const buffer = device.createBuffer({
      size: bytesPerRow * rows,
      usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ,
    });
    try {
      const encoder = device.createCommandEncoder();
      encoder.copyTextureToBuffer({ texture, origin: [0, top] }, { buffer, bytesPerRow }, [width, rows]);
      device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(GPUMapMode.READ);
      const padded = new Uint8Array(buffer.getMappedRange());
      for (let row = 0; row < rows; row++) {
        texels.set(padded.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes), (top + row) * rowBytes);
      }
    } finally {
      buffer.destroy();
    }
  }

  await Promise.all(Array.from({ length: Math.ceil(height / stripRows) }, (_, strip) => readStrip(strip * stripRows)));
  return texels;
}

/** The first bytes of a buffer that has `COPY_SRC` usage. The copy is submitted before this returns. */
export async function readBuffer(device: GPUDevice, source: GPUBuffer, size = source.size): Promise<ArrayBuffer> {
  const buffer = device.createBuffer({ size, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
  try {
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(source, 0, buffer, 0, size);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return buffer.getMappedRange().slice(0);
  } finally {
    buffer.destroy();
  }
}
