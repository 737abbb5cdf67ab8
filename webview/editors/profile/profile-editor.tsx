import type { JSX } from 'preact';
import type { Profile } from '../../../schemas/profile';
import { Form } from '../form/form';
import type { EditorDocument } from '../shell/editor-document';

export function ProfileEditor({ file }: { file: EditorDocument<Profile> }): JSX.Element {
  return <Form file={file} openAtFirst={[]} />;
}
