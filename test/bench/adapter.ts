/** Prints, as JSON, the `reason` why the CLI would not draw on a hardware GPU, if there is one. */
import { openGpu } from '../../cli/gpu';
import { messageOf } from '../../schemas/wording';

void openGpu()
  .then(({ adapterName, isSoftware }) => (isSoftware ? `${adapterName} is a software adapter.` : undefined), messageOf)
  // Dawn keeps a process alive.
  .then((reason) => process.stdout.write(JSON.stringify({ reason }), () => process.exit(0)));
