import { effect } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useSize, type Size } from './size';

type DrawingProps = JSX.IntrinsicElements['canvas'] & {
  label: string;
  /** In CSS pixels, on a cleared canvas. It runs again when the size, `themeColor` or a signal that it reads changes. */
  draw: (context: CanvasRenderingContext2D, size: Size) => void;
};

/** A sharp 2D canvas. Its size must come from CSS. */
export function Drawing({ label, draw, ...attributes }: DrawingProps): JSX.Element {
  const element = useRef<HTMLCanvasElement>(null);
  const size = useSize(element);
  useLayoutEffect(
    () =>
      effect(() => {
        const canvas = element.current;
        const [width, height] = [size.value.width, size.value.height].map((side) =>
          Math.round(side * devicePixelRatio),
        );
        const context = canvas?.getContext('2d');
        if (!canvas || !context || !width || !height) return;
        if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
        context.reset();
        context.scale(width / size.value.width, height / size.value.height);
        draw(context, size.value);
      }),
    [draw],
  );
  return <canvas role="img" aria-label={label} {...attributes} ref={element} />;
}
