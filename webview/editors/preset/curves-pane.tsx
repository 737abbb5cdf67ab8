/** The curves and the rings, beside a cross-section that shows what they do. */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useCallback, useMemo } from 'preact/hooks';
import type { Curve } from '../../../schemas/curve';
import type { Path } from '../../../schemas/edit/intent';
import type { Preset } from '../../../schemas/preset';
import { CurveEditor } from '../../controls/curve/curve-editor';
import { Sparkline } from '../../controls/curve/sparkline';
import { Drawing } from '../../controls/drawing';
import type { Size } from '../../controls/size';
import { Tabs } from '../../controls/tabs';
import { FieldProblems, OriginMark, showingHelp } from '../form/field-row';
import { editingCurve, useActing, useOrigin, useSame, type FieldProps } from '../form/field-state';
import { labelOf } from '../form/labels';
import { leavesOf } from '../form/search';
import type { EditorDocument } from '../shell/editor-document';
import { hasStarted } from '../shell/start-up';
import { viewState } from '../shell/view-state';
import { RingTable } from './ring-table';
import { SectionDrawing, type Subject } from './section-drawing';

interface PaneProps {
  file: EditorDocument<Preset>;
}

/** As a dotted path. */
export const openCurve = viewState('curve', 'curves.bodyCoverage');
const cursor = signal<number | undefined>(undefined);
const drawing = new SectionDrawing();

function CrossSection({ file, subject }: PaneProps & { subject: Subject }): JSX.Element {
  const draw = useCallback(
    (context: CanvasRenderingContext2D, size: Size) =>
      hasStarted.value && drawing.draw(context, size, file.value.value, subject, cursor.value),
    [subject],
  );
  return <Drawing class="section" label="Cross-section of the storm" draw={draw} />;
}

export function RingsPane({ file }: PaneProps): JSX.Element {
  return (
    <div class="rings-pane" role="tabpanel" aria-label="Rings">
      <RingTable file={file} />
      <CrossSection file={file} subject="rings" />
    </div>
  );
}

const nameOf = (path: Path): string => labelOf(path[0] === 'curves' ? path.slice(1) : path);

export function CurvesPane({ file }: PaneProps): JSX.Element {
  const paths = useMemo(
    () => leavesOf(file.root).flatMap(({ path, field }) => (field.type === 'curve' ? [path] : [])),
    [],
  );
  const path = paths.find((each) => each.join('.') === openCurve.value) ?? paths[0] ?? [];
  return (
    <div class="curves-pane" role="tabpanel" aria-label="Curves">
      <Tabs
        isVertical
        label="Curve"
        options={paths.map((each) => ({
          value: each,
          text: nameOf(each),
          content: <CurveName file={file} path={each} />,
        }))}
        value={path}
        onChange={(chosen) => (openCurve.value = chosen.join('.'))}
      />
      <OpenCurve key={path.join()} file={file} path={path} />
      <CrossSection file={file} subject={path.at(-1) as Subject} />
    </div>
  );
}

function CurveName(props: FieldProps): JSX.Element {
  return (
    <>
      <Sparkline curve={useActing(props)} />
      <span class={useOrigin(props).isChanged ? 'changed' : ''}>{nameOf(props.path)}</span>
    </>
  );
}

const ends: Record<string, [string, string]> = { pulse: ['start', 'end'], anvilFill: ['centre', 'anvil rim'] };

function OpenCurve(props: PaneProps & { path: Path }): JSX.Element {
  const { file, path } = props;
  const name = `${path.at(-1)}`;
  const context = useSame('', () => {
    const { curves, lightning } = file.value.value;
    return {
      guides: { layerTop: [curves.layerBottom], layerBottom: [curves.layerTop] }[name],
      marks: name === 'pulse' ? lightning.strikeTimes.map((x) => ({ x, text: 'strike' })) : [],
    };
  });
  return (
    <div class="open-curve" role="tabpanel" aria-label={nameOf(path)} {...showingHelp(path)}>
      <CurveEditor
        {...context}
        label={nameOf(path)}
        value={useActing<Curve>(props)}
        editing={editingCurve(props)}
        ends={ends[name] ?? ['centre', 'edge']}
        cursor={cursor}
        tools={<OriginMark {...props} label={nameOf(path)} />}
      />
      <FieldProblems {...props} />
    </div>
  );
}
