import { ERROR_STATUS } from '../base/errors.js';
import { VERSION } from '../base/places.js';
import { commonInput } from '../features/dispatch.js';
import { OPERATION_GROUPS } from '../features/registry.js';
import { jsonSchema } from '../operations/describe.js';
import type { Operation } from '../operations/operation.js';

const json = (schema: object): object => ({ content: { 'application/json': { schema } } });

const failure = {
  type: 'object',
  required: ['error'],
  properties: {
    error: {
      type: 'object',
      required: ['code', 'message'],
      properties: { code: { enum: Object.keys(ERROR_STATUS) }, message: { type: 'string' } },
    },
  },
};

function describe(operation: Operation, group: string, method: string, operationId: string): object {
  const input = jsonSchema(operation.input.extend(commonInput.shape), 'input');
  const parameters = Object.entries(input.properties).map(([name, schema]) => ({
    name,
    in: 'query',
    schema,
  }));
  return {
    operationId,
    tags: [group],
    description: operation.description + (operation.role === 'owner' ? ' Owner only.' : ''),
    ...(method === 'get' ? { parameters } : { requestBody: json(input) }),
    responses: {
      200: { description: 'Done', ...json(jsonSchema(operation.output, 'output')) },
      default: { description: 'Failed', ...json({ $ref: '#/components/schemas/Failure' }) },
    },
  };
}

export function openApiDocument(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const [group, operations] of Object.entries(OPERATION_GROUPS)) {
    for (const operation of operations) {
      paths[`/api/ops/${operation.name}`] = { post: describe(operation, group, 'post', operation.name) };
      const [verb, path] = operation.route?.split(' ') ?? [];
      if (!verb || !path) continue;
      const method = verb.toLowerCase();
      paths[path] = {
        ...paths[path],
        [method]: describe(operation, group, method, `${operation.name}_route`),
      };
    }
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Keepsake', version: VERSION },
    security: [{ token: [] }],
    components: {
      securitySchemes: { token: { type: 'http', scheme: 'bearer' } },
      schemas: { Failure: failure },
    },
    paths,
  };
}
