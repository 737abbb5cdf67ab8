import type { JSX } from 'preact';
import type { FlowMap } from '../../../schemas/flow';
import { Form } from '../form/form';
import type { EditorDocument } from '../shell/editor-document';

export function FlowEditor({ file }: { file: EditorDocument<FlowMap> }): JSX.Element {
  return <Form file={file} openAtFirst={[]} />;
}
