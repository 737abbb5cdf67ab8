import { signal } from '@preact/signals';

/** What is costly and only to be looked at waits for this, so that the controls are on screen first. */
export const hasStarted = signal(false);

/** Call after the first render. */
export function finishStartUp(): void {
  requestAnimationFrame(() =>
    setTimeout(() => {
      performance.mark('usable');
      hasStarted.value = true;
    }),
  );
}
