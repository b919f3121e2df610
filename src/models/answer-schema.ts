import { z } from 'zod';
import { isObject } from '../base/json.js';

export type JsonSchema = Record<string, unknown>;

/** What a model may write for this Zod type, without the keywords that constrained decoders stumble on. */
export function answerSchemaOf(type: z.ZodType): JsonSchema {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(type, {
    io: 'input',
    unrepresentable: 'any',
    override({ jsonSchema: node }) {
      if (node.properties) node.additionalProperties = false;
      if (node.oneOf) node.anyOf = node.oneOf;
      for (const keyword of ['oneOf', 'pattern', 'default', 'propertyNames']) delete node[keyword];
    },
  });
  return schema;
}

/** OpenAI enforces a schema only if every object in it is closed and has no optional key. */
export function isStrict(node: unknown): boolean {
  if (typeof node !== 'object' || node === null) return true;
  if (isObject(node) && node.type === 'object') {
    const required = Array.isArray(node.required) ? node.required : [];
    const optional = Object.keys(node.properties ?? {}).some((key) => !required.includes(key));
    if (optional || node.additionalProperties !== false) return false;
  }
  return Object.values(node).every(isStrict);
}

/** Anthropic refuses bounds on numbers and lengths. */
export function withoutBounds(schema: JsonSchema): unknown {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    typeof value === 'number' && /^(min|max|exclusive|multipleOf)/.test(key) ? undefined : value,
  );
}
