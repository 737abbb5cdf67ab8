/** Messages that lie over the top of the picture, which goes on beneath them. */
import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { isError, type Severity } from '../../../schemas/problem';
import type { PreviewSnapshot } from '../../../schemas/protocol';
import { ProblemLink } from '../../controls/problem-link';
import { Icon, IconButton } from '../../controls/toolkit';
import type { HostLink, PreviewProps } from '../storm-view';

const listedProblems = 4;

interface BannerProps {
  severity: Severity;
  onDismiss?: () => void;
  children: ComponentChildren;
}

function Banner({ severity, onDismiss, children }: BannerProps): JSX.Element {
  return (
    <div class={`banner ${severity}`} role={severity === 'error' ? 'alert' : 'status'}>
      <Icon name={severity} />
      <div>{children}</div>
      {onDismiss && <IconButton icon="close" label="Dismiss" onClick={onDismiss} />}
    </div>
  );
}

function ProblemList({ problems, link }: Pick<PreviewSnapshot, 'problems'> & { link: HostLink }): JSX.Element {
  return (
    <>
      {problems.slice(0, listedProblems).map((problem) => (
        <ProblemLink problem={problem} onReveal={() => link.post({ type: 'revealProblem', problem })} />
      ))}
      {problems.length > listedProblems && <p class="aside">And {problems.length - listedProblems} more.</p>}
    </>
  );
}

/** Errors if there are any, since warnings are about a picture that is then not the one on show. */
function ProblemBanner({ snapshot, link }: { snapshot: PreviewSnapshot; link: HostLink }): JSX.Element | null {
  const { asset, loaded, problems } = snapshot;
  const dismissed = useSignal('');
  const errors = problems.filter(isError);
  if (errors.length > 0) {
    const whose = loaded?.asset.uri === asset.uri ? '' : `, which is of ${loaded?.asset.name}`;
    const isStale = loaded && errors.some(({ code }) => code !== 'material-loop');
    return (
      <Banner severity="error">
        <ProblemList problems={errors} link={link} />
        {isStale && <p class="aside">Showing the last good picture{whose}.</p>}
      </Banner>
    );
  }
  const warnings = JSON.stringify(problems.map(({ file, message }) => [file, message]));
  if (problems.length === 0 || dismissed.value === warnings) return null;
  return (
    <Banner severity="warning" onDismiss={() => (dismissed.value = warnings)}>
      <ProblemList problems={problems} link={link} />
    </Banner>
  );
}

export function Banners({ model, session, link }: PreviewProps): JSX.Element {
  const snapshot = model.snapshot.value;
  return (
    <div class="banners">
      {link.isSilent?.value && (
        <Banner severity="error">
          <p>The extension is not answering, so edits do not show. If it was restarted, open the preview again.</p>
        </Banner>
      )}
      {snapshot && !link.isEmbedded && <ProblemBanner snapshot={snapshot} link={link} />}
      {session.shaderError.value && (
        <Banner severity="error">
          <p>The rebuilt shaders do not compile, so the previous ones are still in use.</p>
          <pre>{session.shaderError.value}</pre>
        </Banner>
      )}
      {session.hasRecovered.value && (
        <Banner severity="warning" onDismiss={() => (session.hasRecovered.value = false)}>
          <p>The GPU device was lost. The preview has started again at a lower quality.</p>
        </Banner>
      )}
    </div>
  );
}
