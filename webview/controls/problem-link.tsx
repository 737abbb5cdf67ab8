import type { JSX } from 'preact';
import type { Problem } from '../../schemas/problem';

/** A problem's message, after a link to its line. */
export function ProblemLink({
  problem,
  onReveal,
}: {
  problem: Problem & { fileName: string };
  onReveal(): void;
}): JSX.Element {
  return (
    <p>
      <button class="link" onClick={onReveal}>
        {problem.fileName}:{problem.line}
      </button>{' '}
      {problem.message}
    </p>
  );
}
