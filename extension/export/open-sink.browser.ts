export { gatheringSink as openSink } from './file-sink';
