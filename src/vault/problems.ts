export type ProblemCode =
  | 'encoding'
  | 'front_matter'
  | 'invalid_value'
  | 'duplicate_id'
  | 'secret'
  | 'unsealed'
  | 'damaged_seal'
  | 'symlink'
  | 'too_large'
  | 'unreadable'
  | 'transcript'
  | 'conflict_markers'
  | 'settings';

/** Something in a file that a person should look at. The file itself is left alone. */
export interface Problem {
  path: string;
  code: ProblemCode;
  message: string;
  line?: number;
}

/** Thrown by a reader when a file cannot be understood at all. */
export class FileFault extends Error {
  readonly code: ProblemCode;
  readonly line: number | undefined;

  constructor(code: ProblemCode, message: string, line?: number) {
    super(line === undefined ? message : `Line ${line}: ${message}`);
    this.code = code;
    this.line = line;
  }

  at(path: string): Problem {
    return { path, code: this.code, message: this.message, ...(this.line && { line: this.line }) };
  }
}
