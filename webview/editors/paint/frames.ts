import { useEffect } from 'preact/hooks';
import type { EditorDocument } from '../shell/editor-document';

/** Calls back on every frame with the seconds since the one before. A hidden tab may still get frames, and takes none. */
export function useFrames(file: EditorDocument, isWanted: boolean, advance: (seconds: number) => void): void {
  const isRunning = isWanted && file.isVisible.value;
  useEffect(() => {
    if (!isRunning) return undefined;
    let before = performance.now();
    let frame = requestAnimationFrame(function next() {
      const now = performance.now();
      frame = requestAnimationFrame(next);
      advance((now - before) / 1000);
      before = now;
    });
    return () => cancelAnimationFrame(frame);
  }, [isRunning]);
}
