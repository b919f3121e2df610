import type { FastifyRequest } from 'fastify';
import { asKeepsakeError, KeepsakeError, messageOf } from '../base/errors.js';
import { isObject } from '../base/json.js';
import type { Services } from '../operations/operation.js';

/** Any error as one of ours, fit to show a caller. Those that nobody foresaw are logged. */
export function failureOf(error: unknown, { log, vault }: Services, request?: FastifyRequest): KeepsakeError {
  const status = isObject(error) && typeof error.statusCode === 'number' ? error.statusCode : 500;
  if (status === 413) {
    const megabytes = (request?.routeOptions.bodyLimit ?? 0) >> 20;
    return new KeepsakeError(
      'too_large',
      `The request is too large${megabytes ? `: over ${megabytes} MB` : ''}.`,
    );
  }
  if (status < 500) return new KeepsakeError('invalid', messageOf(error));
  const failure = asKeepsakeError(error);
  if (failure.code === 'internal') log.warn('A request failed', error instanceof Error ? error.stack : error);
  return new KeepsakeError(failure.code, vault.redactor.redact(failure.message));
}
