/** Calls back with the seconds since the frame before, until the function that it returns is called. */
export function onEveryFrame(advance: (seconds: number) => void): () => void {
  let before = performance.now();
  let frame = requestAnimationFrame(function next() {
    const now = performance.now();
    frame = requestAnimationFrame(next);
    advance((now - before) / 1000);
    before = now;
  });
  return () => cancelAnimationFrame(frame);
}
