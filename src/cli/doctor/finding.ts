/** The outcome of one check. `note` is something that Keepsake does without; `fault` needs mending. */
export interface Finding {
  check: 'node' | 'git' | 'vault' | 'models' | 'upstreams' | 'remote' | 'hosts';
  state: 'ok' | 'note' | 'fault';
  message: string;
  fix?: string;
}
