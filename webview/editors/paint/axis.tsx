import type { JSX } from 'preact';

/** Words for one end of an axis, its middle and its other end. */
export function Axis({ words, ...rest }: { class: 'axis-up' | 'axis-across'; words: string[] }): JSX.Element {
  return (
    <div {...rest} aria-hidden="true">
      {words.map((word) => (
        <span>{word}</span>
      ))}
    </div>
  );
}
