/** The frame that both painting editors share. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Path } from '../../../schemas/edit/intent';
import { isError } from '../../../schemas/problem';
import { Icon } from '../../controls/toolkit';
import { FieldHelp } from '../form/field-row';
import { isWithin, useSame } from '../form/field-state';
import type { EditorDocument } from '../shell/editor-document';
import { ProblemLine } from '../shell/notices';
import './paint.css';

const listedWarnings = 3;

interface StudioProps {
  file: EditorDocument;
  onKeyDown: (event: KeyboardEvent) => void;
  /** Above the stage. */
  bar: ComponentChildren;
  stage: ComponentChildren;
  canPaint: boolean;
  /** Below the stage. */
  footer?: ComponentChildren;
  panels: ComponentChildren;
  /** The parameters that have a row among the panels, which shows their problems. */
  rows: Path[];
  /** For the status line, after the name of the file. */
  facts: ComponentChildren;
  /** What is under the brush. */
  readout: ComponentChildren;
}

export function Studio(props: StudioProps): JSX.Element {
  const { file, onKeyDown, bar, stage, canPaint, footer, panels, rows, facts, readout } = props;
  useEffect(() => {
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, [onKeyDown]);
  return (
    <div class="studio">
      <div class="studio-body">
        <div class="workbench">
          <div class="tab-bar">{bar}</div>
          {stage}
          <p class={canPaint && !file.isLocked.value ? 'hints aside' : 'hints idle'}>
            <span>
              <kbd>Shift</kbd> erase
            </span>
            <span>
              <kbd>Ctrl</kbd> straight line
            </span>
            <span>
              <kbd>[</kbd> <kbd>]</kbd> size
            </span>
            <span>
              <kbd>Esc</kbd> cancel
            </span>
          </p>
          {footer}
        </div>
        <div class="panels" role="complementary" aria-label="Settings">
          <div class="form-rows">
            <Warnings file={file} rows={rows} />
            {panels}
          </div>
          <FieldHelp file={file}>Point at a parameter to read what it does.</FieldHelp>
        </div>
      </div>
      <div class="status-bar" role="group" aria-label="Status">
        <FileStatus file={file} />
        {facts}
        <span class="readout" aria-live="polite">
          {readout}
        </span>
      </div>
    </div>
  );
}

function FileStatus({ file }: { file: EditorDocument }): JSX.Element {
  const isDirty = file.isDirty.value;
  return (
    <>
      <span class="file-name">{file.snapshot.value.name}</span>
      <span>
        <Icon name={isDirty ? 'circle-filled' : 'check'} />
        {isDirty ? 'Unsaved' : 'Saved'}
      </span>
    </>
  );
}

function Warnings({ file, rows }: Pick<StudioProps, 'file' | 'rows'>): JSX.Element {
  const warnings = useSame(rows.join(), () =>
    file.snapshot.value.problems.filter(
      (problem) => !isError(problem) && !rows.some((row) => isWithin(problem.path, row)),
    ),
  );
  return (
    <>
      {warnings.slice(0, listedWarnings).map((problem) => (
        <div class="problem">
          <Icon name="warning" />
          <ProblemLine file={file} problem={problem} />
        </div>
      ))}
      {warnings.length > listedWarnings && <p class="problem aside">And {warnings.length - listedWarnings} more.</p>}
    </>
  );
}

export function countOf(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
