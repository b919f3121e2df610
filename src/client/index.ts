export { type ErrorCode, KeepsakeError } from '../base/errors.js';
export { type ConnectOptions, connect, type LocalClient } from './connect.js';
export {
  type Client,
  createClient,
  type InputOf,
  type OperationName,
  type OutputOf,
} from './typed-client.js';
