import { signal } from '@preact/signals';

/** VS Code hands a theme over by rewriting the variables in the root element's style. */
const changes = signal(0);
new MutationObserver(() => changes.value++).observe(document.documentElement, { attributeFilter: ['style'] });

/**
 * A theme colour such as `editor.background`, or the first of several that the theme has, for drawing on a canvas. An
 * effect that calls this runs again when the theme changes.
 */
export function themeColor(...names: string[]): string {
  void changes.value;
  const { style } = document.documentElement;
  const colors = names.map((name) => style.getPropertyValue(`--vscode-${name.replace('.', '-')}`));
  return colors.find(Boolean) ?? 'gray';
}
