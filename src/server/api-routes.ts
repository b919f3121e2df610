import type { FastifyInstance } from 'fastify';
import { dispatch } from '../features/dispatch.js';
import { listedTools, OPERATIONS } from '../features/registry.js';
import type { Services } from '../operations/operation.js';
import { callerOf } from './access.js';
import { openApiDocument } from './openapi.js';

const agents = { config: { access: 'agent', dispatches: true } } as const;
const anyone = { config: { access: 'public' } } as const;

export function apiRoutes(app: FastifyInstance, services: Services): void {
  app.get('/healthz', anyone, () => ({ ok: true }));
  app.get('/api/openapi.json', anyone, openApiDocument);
  app.get('/api/tools', agents, () => ({ tools: listedTools(services.vault.settings) }));
  app.get('/api/activities', { config: { early: true } }, () => ({ activities: services.activities.list() }));

  app.post<{ Params: { name: string } }>('/api/ops/:name', agents, (request) =>
    dispatch(services, callerOf(request), request.params.name, request.body ?? {}),
  );
  for (const { name, route } of OPERATIONS) {
    const [method, url] = route?.split(' ') ?? [];
    if (!method || !url) continue;
    app.route({
      method,
      url,
      ...agents,
      handler: (request) =>
        dispatch(services, callerOf(request), name, (method === 'GET' ? request.query : request.body) ?? {}),
    });
  }
}
