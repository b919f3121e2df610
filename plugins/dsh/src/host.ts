// The parts of DSH that the plugin uses. It imports nothing of DSH, which a linked plugin could not resolve.

export interface Message {
  id: string;
  role: string;
  content: { type: string; text?: string }[];
  source: { kind: string; plugin?: string };
}

export interface Session {
  /** `version` is that of the session's format. */
  header: { id: string; cwd?: string; origin?: string; version?: number };
}

export interface Agent {
  session: Session;
}

export type SessionEvent = { time: number } & (
  | { type: 'turn/start' | 'turn/end' }
  | { type: 'tool/call'; data: { name: string; arguments: unknown } }
  | { type: 'user/message'; data: Message }
  | { type: 'assistant/message'; data: { message: Message; interrupted?: true } }
);

interface Assembly {
  variables: Record<string, string>;
}

interface StepDecision {
  kind: string;
  messages?: Message[];
}

interface Events {
  'session/event'(session: Session, event: SessionEvent): void;
  'system-prompt/assemble'(
    assembly: Assembly,
    context: { agent?: Agent },
    next: () => Promise<Assembly>,
  ): Promise<Assembly>;
  'agent/pre-step'(
    step: { agent: Agent; messages: Message[] },
    next: () => Promise<StepDecision>,
  ): Promise<StepDecision>;
}

export interface ToolSchema {
  name: string;
  description: string;
  parameters: object;
}

interface Tool extends ToolSchema {
  output: { schema: object; render(args: unknown, value: unknown): { type: 'text'; text: string }[] };
  execute(args: unknown, exec: { agent?: Agent }): Promise<unknown>;
}

export interface Skill {
  name: string;
  description: string;
  source: string;
  resourceBase?: { path?: string };
}

interface Skills {
  list(options: { cwd?: string | undefined; scope?: unknown }): Promise<Skill[]>;
}

/** Services that a profile may lack. */
interface Services {
  skills: Skills;
  agents: { get(sessionId: string): Agent | undefined };
  agentPresets: {
    serviceFor(agent: Agent, name: 'skills'): Skills | undefined;
    /** Before 0.1.7. */
    standingKeyFor?(): Promise<unknown>;
    /** From 0.1.7. The preset stays loaded until the lease is disposed of. */
    acquireScope?(): Promise<{ key: unknown } & AsyncDisposable>;
  };
}

interface Connection {
  rpc: {
    handle(
      channel: string,
      handler: (endpoint: string, payload: unknown) => Promise<unknown>,
      options: object,
    ): unknown;
  };
  /** Since 0.1.5, where `rpc.handle` fails for plugins. */
  fetch?: {
    register(route: {
      path: string;
      methods: string[];
      requestBody: 'buffered';
      fetch(request: Request): Promise<Response>;
    }): () => void;
  };
}

export interface Context {
  logger?: { warn(message: string): void };
  tools: { register(tool: Tool): unknown };
  systemPrompt: {
    context(context: { name: string; order: number; text: string }): unknown;
    variable(name: string, value: () => string): unknown;
  };
  on<E extends keyof Events>(event: E, listener: Events[E]): unknown;
  get<S extends keyof Services>(name: S): Services[S] | undefined;
  inject(services: ['connection'], use: (ctx: Context & { connection: Connection }) => void): unknown;
  effect(start: () => () => unknown): unknown;
}

export const isSubagent = ({ header }: Session): boolean => header.origin === 'subagent';

/** Format 4 (DSH 0.1.7) refuses the kind `plugin`, and the migrations of earlier formats refuse any other. */
export const ownSource = ({ header }: Session): Message['source'] =>
  (header.version ?? 0) >= 4 ? { kind: 'plugin:keepsake' } : { kind: 'plugin', plugin: 'keepsake' };

export function textOf({ content }: Message): string {
  return content.flatMap((block) => (block.type === 'text' ? (block.text ?? '') : [])).join('\n');
}
