import { render } from 'preact';
import '../controls/page.css';
import { connect, host, isHostSilent } from '../host';
import type { SavedState } from './preview-model';
import { createStormView } from './storm-view';
import { PreviewPage } from './ui/preview-page';

const view = createStormView(
  { post: (message) => host.postMessage(message), save: (state) => host.setState(state), isSilent: isHostSilent },
  host.getState() as SavedState | undefined,
);
connect(view.receive);
render(<PreviewPage {...view} />, document.body);
