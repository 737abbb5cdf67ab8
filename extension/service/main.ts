import { createBirpc } from 'birpc';
import { channelToHost } from './channel';
import { noTimeout, type HostFunctions, type ServiceFunctions } from './protocol';
import { createService } from './service';

const functions = {} as ServiceFunctions;
const host = createBirpc<HostFunctions, ServiceFunctions>(functions, { ...channelToHost, ...noTimeout });
Object.assign(functions, createService(host));
