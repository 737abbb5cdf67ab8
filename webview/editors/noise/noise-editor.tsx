import type { JSX } from 'preact';
import type { Intent, Path } from '../../../schemas/edit/intent';
import { finestCells, longestNoiseSide, noiseChannelNames, shortestNoiseSide } from '../../../schemas/noise';
import type { Noise, NoiseChannel } from '../../../schemas/noise';
import { NumberSlider } from '../../controls/number-slider';
import { Segments, Tabs } from '../../controls/tabs';
import { useActing, useSame } from '../form/field-state';
import { Form } from '../form/form';
import { labelOf } from '../form/labels';
import { openItem, type ListRules } from '../form/list-section';
import type { EditorDocument } from '../shell/editor-document';
import { hasStarted } from '../shell/start-up';
import { StormView } from '../shell/storm-view';
import { Workbench } from '../shell/workbench';
import { Histogram } from './histogram';
import './noise.css';
import { SliceView, Thumbnail } from './slice-view';

interface Props {
  file: EditorDocument<Noise>;
}
type ControlProps = Props & { path: Path };

const openAtFirst = ['channels'];
/** The channel that the form has open is the one that is shown. */
const openChannel = openItem(['channels'], 0);

const patternName = ({ type }: NoiseChannel): string => labelOf([type]);
const channelRules: ListRules = {
  titleOf: (channel: NoiseChannel, index) =>
    `${noiseChannelNames[index]}: ${patternName(channel)} ${channel.frequency}`,
};

const controls: Record<string, (props: ControlProps) => JSX.Element> = {
  dimensions: Dimensions,
  resolution: Resolution,
  frequency: Frequency,
};

export function NoiseEditor({ file }: Props): JSX.Element {
  const controlOf = ({ path }: { path: Path }): JSX.Element | undefined => {
    const Control = controls[`${path.at(-1)}`];
    return Control && <Control file={file} path={path} />;
  };
  return (
    <Workbench
      view={<StormView file={file} />}
      viewShare={0.54}
      form={
        <Form
          file={file}
          openAtFirst={openAtFirst}
          controlOf={controlOf}
          rulesOf={() => channelRules}
          isIdle={(path) => isIdle(file.value.value, path)}
        />
      }
      panes={{ Texture: <TexturePane file={file} /> }}
    />
  );
}

function isIdle({ channels }: Noise, [, index, key]: Path): boolean {
  return key === 'gain' && channels[Number(index)]?.octaves === 1;
}

function TexturePane({ file }: Props): JSX.Element {
  const patterns = useSame('', () => file.value.value.channels.map(patternName));
  const index = openChannel.value < patterns.length ? openChannel.value : -1;
  const option = (
    value: number,
    text: string,
    aside: string,
  ): { value: number; text: string; content: JSX.Element } => ({
    value,
    text,
    content: (
      <>
        <Thumbnail file={file} index={value} />
        <span>
          {text}
          <small class="aside">{aside}</small>
        </span>
      </>
    ),
  });
  return (
    <div class="noise-pane" role="tabpanel" aria-label="Texture">
      <Tabs
        isVertical
        label="Channel"
        options={[
          ...patterns.map((pattern, at) => option(at, noiseChannelNames[at] ?? '', pattern)),
          option(-1, 'All', 'As colour'),
        ]}
        value={index}
        onChange={(chosen) => (openChannel.value = chosen)}
      />
      <SliceView file={file} index={index} />
      {hasStarted.value && <Histogram file={file} index={index} />}
    </div>
  );
}

/** A square that is too large for a volume shrinks in the same step. */
function Dimensions({ file, path }: ControlProps): JSX.Element {
  const dimensions = useActing<number>({ file, path });
  const intentOf = (value: number): Intent => {
    const shrinks = value === 3 && file.value.peek().resolution > longestNoiseSide(3);
    const shrinking = shrinks ? [{ op: 'set', path: ['resolution'], value: longestNoiseSide(3) } as const] : [];
    return [{ op: 'set', path, value }, ...shrinking];
  };
  return (
    <Segments
      label="Dimensions"
      options={[2, 3].map((value) => ({ value, text: `${value}D` }))}
      value={dimensions}
      disabled={file.isLocked.value}
      onChange={(chosen) => chosen !== dimensions && file.commit(intentOf(chosen))}
    />
  );
}

/** A slider that stops where the rest of the recipe does. */
function WholeNumber({ file, path, ...spec }: ControlProps & { range: [number, number]; unit: string }): JSX.Element {
  const value = useActing<number>({ file, path });
  return (
    <NumberSlider
      label={labelOf(path)}
      value={value}
      spec={{ ...spec, integer: true }}
      editing={file.editingAt(path)}
    />
  );
}

function Resolution(props: ControlProps): JSX.Element {
  const longest = useSame('', () => longestNoiseSide(props.file.value.value.dimensions));
  return <WholeNumber {...props} range={[shortestNoiseSide, longest]} unit="texels" />;
}

function Frequency(props: ControlProps): JSX.Element {
  const finest = useSame('', () => finestCells(props.file.value.value.resolution));
  return <WholeNumber {...props} range={[1, finest]} unit="cells" />;
}
