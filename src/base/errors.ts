/** Every way in which an operation can fail, with the HTTP status that reports it. */
export const ERROR_STATUS = {
  invalid: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  locked: 423,
  rate_limited: 429,
  internal: 500,
  unavailable: 503,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure whose message says what happened and what to do about it. */
export class KeepsakeError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'KeepsakeError';
    this.code = code;
  }
}

export class TooManyRequests extends KeepsakeError {
  readonly waitSeconds: number;

  constructor(message: string, waitSeconds: number) {
    super('rate_limited', message);
    this.waitSeconds = waitSeconds;
  }
}

export function isErrorCode(code: unknown): code is ErrorCode {
  return typeof code === 'string' && Object.hasOwn(ERROR_STATUS, code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a system error, such as `ENOENT`. */
export function systemCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function isMissing(error: unknown): boolean {
  const code = systemCode(error);
  return code === 'ENOENT' || code === 'ENOTDIR';
}

const DISK_FAULTS: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space and try again.',
  EDQUOT: 'The disk quota is used up. Free some space and try again.',
  EROFS: 'The disk is read-only.',
  EACCES: 'Permission was denied. Check who owns the folder.',
  EPERM: 'Permission was denied. Check who owns the folder.',
};

export function asKeepsakeError(error: unknown): KeepsakeError {
  if (error instanceof KeepsakeError) return error;
  const advice = DISK_FAULTS[systemCode(error) ?? ''];
  return advice
    ? new KeepsakeError('unavailable', `${advice} (${messageOf(error)})`, { cause: error })
    : new KeepsakeError('internal', messageOf(error), { cause: error });
}
