import { z } from 'zod';
import { flag, mapping, numeric } from '../schemas/values.js';

const seconds = numeric(z.number().min(0.01).max(86_400));

/** `sync` in this machine's settings. The remote's address is in the repository's own configuration. */
export const syncSettings = mapping({
  /** Without it, commits are still automatic, and the remote is used only on request. */
  auto: flag.default(true),
  commit_seconds: seconds.default(2),
  interval_seconds: seconds.default(60),
});
