/** The live path: frames drawn one after another, as the preview draws them. */
import type { FrameRequest, Renderer } from '../../engine/renderer/renderer';

/** Draws the requests in order, and returns the last picture as bytes. */
export function play(renderer: Renderer, requests: FrameRequest[]): Promise<Uint8Array<ArrayBuffer>> {
  for (const request of requests) renderer.draw(request);
  return renderer.readPixels();
}

/** Draws one request until the renderer says that it has converged. Returns the number of frames. */
export function converge(renderer: Renderer, request: FrameRequest): number {
  let frames = 0;
  for (; !renderer.isConverged(request); frames++) {
    if (frames === 1000) throw new Error('A still view has not converged in 1,000 frames.');
    renderer.draw(request);
  }
  return frames;
}
