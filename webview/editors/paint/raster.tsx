import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface RasterProps {
  label: string;
  /** It runs again when a signal that it reads changes, or when it is another function. */
  draw: (context: CanvasRenderingContext2D) => void;
}

/** A canvas with one pixel to a texel, which CSS stretches. */
export function Raster({ label, draw }: RasterProps): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(
    () =>
      effect(() => {
        const context = element.current?.getContext('2d');
        if (context) draw(context);
      }),
    [draw],
  );
  return <canvas class="raster" role="img" aria-label={label} ref={element} />;
}

/** Gives the canvas the size of the picture. Returns whether that wiped it. */
export function fitCanvas({ canvas }: CanvasRenderingContext2D, { width, height }: ImageData): boolean {
  const differs = canvas.width !== width || canvas.height !== height;
  if (differs) Object.assign(canvas, { width, height });
  return differs;
}
