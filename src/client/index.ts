export { type ErrorCode, KeepsakeError } from '../base/errors.js';
export { type ConnectOptions, connect, type LocalClient } from './connect.js';
export { createClient } from './remote-client.js';
export type { Client, InputOf, OperationName, OutputOf } from './typed-client.js';
