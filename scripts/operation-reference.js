// Prints docs/operations.md from the operations' declarations.

import { OPERATION_GROUPS } from '../dist/features/registry.js';
import { jsonSchema } from '../dist/operations/describe.js';

const INTRO = `# Operations

Generated from the declarations by \`npm run docs\`. [Connecting](connecting.md) tells how to call them, and
\`GET /api/openapi.json\` has the full schemas. Required arguments are bold. Every operation also takes \`space\`
(for the owner) and, if it writes, \`operation_id\`.`;

function typeOf(schema) {
  if (schema.enum) return schema.enum.join(', ');
  if (schema.anyOf) return [...new Set(schema.anyOf.map(typeOf))].join(' or ');
  return schema.type === 'array' ? `list of ${typeOf(schema.items ?? {})}` : (schema.type ?? 'any');
}

function section(operation) {
  const { name, description, role, tool, feature, route, aliases = [] } = operation;
  const { properties, required = [] } = jsonSchema(operation.input, 'input');
  const facts = [
    role === 'owner' && 'Owner only.',
    tool && (tool === true ? 'MCP tool.' : `MCP tool with \`features.${tool}\`.`),
    feature && `Agents need \`features.${feature}\`.`,
    route && `Also \`${route}\`.`,
    ...aliases.map((alias) => `Also named \`${alias}\`.`),
  ];
  const rows = Object.entries(properties).map(([key, schema]) => {
    const fallback = schema.default !== undefined && `default \`${JSON.stringify(schema.default)}\``;
    const notes = [schema.description, fallback].filter(Boolean).join('; ').replaceAll('|', '\\|');
    return `| ${required.includes(key) ? `**\`${key}\`**` : `\`${key}\``} | ${typeOf(schema)} | ${notes} |`;
  });
  const outputs = Object.keys(operation.output.shape).map((key) => `\`${key}\``);
  return [
    `### ${name}`,
    [description, ...facts].filter(Boolean).join(' '),
    rows.length > 0 && ['| Argument | Type | Notes |', '|---|---|---|', ...rows].join('\n'),
    `Returns ${outputs.join(', ') || 'an empty object'}.`,
  ].filter(Boolean);
}

const groups = Object.entries(OPERATION_GROUPS).flatMap(([heading, operations]) => [
  `## ${heading}`,
  ...operations.flatMap(section),
]);
console.log([INTRO, ...groups].join('\n\n'));
