import { createBirpc } from 'birpc';
import { noTimeout, type HostFunctions, type ServiceFunctions } from './protocol';
import { createService } from './service';
import { channelToHost } from './thread';

const functions = {} as ServiceFunctions;
const host = createBirpc<HostFunctions, ServiceFunctions>(functions, { ...channelToHost(), ...noTimeout });
Object.assign(functions, createService(host));
