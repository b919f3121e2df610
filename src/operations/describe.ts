import type { Tool } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';
import { isObject } from '../base/json.js';
import type { Operation } from './operation.js';

export interface ObjectSchema {
  type: 'object';
  properties: Record<string, Record<string, unknown>>;
  required?: string[];
}

export function jsonSchema(schema: z.ZodObject, io: 'input' | 'output'): ObjectSchema {
  const { properties = {}, required } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  const entries = Object.entries(properties).map(([name, property]) => [
    name,
    isObject(property) ? property : {},
  ]);
  return { type: 'object', properties: Object.fromEntries(entries), ...(required?.length && { required }) };
}

/** Limits that a model never comes near. They are still enforced. */
const UNSAID = new Set(['minLength', 'maxLength', 'maxItems', 'minimum', 'pattern']);

function terse(schema: Record<string, unknown>): Record<string, unknown> {
  const said = Object.entries(schema).filter(([key]) => !UNSAID.has(key));
  return Object.fromEntries(
    said.map(([key, value]) => [key, key === 'items' && isObject(value) ? terse(value) : value]),
  );
}

function reshaped(
  schema: ObjectSchema,
  reshape: (property: Record<string, unknown>) => Record<string, unknown>,
): ObjectSchema {
  const shown = Object.entries(schema.properties).filter(([, property]) => !property.advanced);
  return {
    ...schema,
    properties: Object.fromEntries(shown.map(([name, property]) => [name, reshape(property)])),
  };
}

/**
 * An operation as an MCP tool, in as few tokens as serve a model. Arguments marked `advanced` are accepted
 * but not shown, and the output is described only in the reference.
 */
export function toolOf(operation: Operation): Tool {
  const reads = operation.effect === 'reads';
  return {
    name: operation.name,
    description: operation.description,
    inputSchema: { ...reshaped(jsonSchema(operation.input, 'input'), terse) },
    outputSchema: { type: 'object' },
    annotations: {
      readOnlyHint: reads,
      ...(!reads && { destructiveHint: operation.effect === 'changes' }),
      openWorldHint: false,
    },
  };
}
