import { type Document, isMap, isSeq, parseDocument, type YAMLSeq } from 'yaml';
import type { HostFile } from './launch.js';

const isOwnRow = (row: unknown): boolean => isMap(row) && row.get('id') === 'keepsake' && !row.has('insert');

/** DSH allows `!!js` expressions here. They are kept as text, and never run. */
function edited(text: string, change: (rows: YAMLSeq, document: Document) => void): string {
  const document: Document = parseDocument(text, { logLevel: 'silent' });
  if (document.errors[0]) throw document.errors[0];
  document.contents ??= document.createNode([]);
  const rows = document.contents;
  if (!isSeq(rows)) throw new Error('Expected a list of patch rows.');
  const written = (): string => document.toString({ lineWidth: 0, flowCollectionPadding: false });
  const before = written();
  change(rows, document);
  if (written() === before) return text;
  rows.flow = rows.items.length === 0;
  return text.includes('\r\n') ? written().replace(/\r?\n/g, '\r\n') : written();
}

/** The plugin's row in a DSH profile's own patch file. Settings added by hand stay. */
export function dshPatch(path: string): HostFile {
  return {
    path,
    add: (text, { node, command, vault, home, variables, space, archive }) =>
      edited(text, (rows, document) => {
        if (!rows.items.some(isOwnRow)) rows.add(document.createNode({ id: 'keepsake' }));
        const config = [rows.items.findIndex(isOwnRow), 'config'];
        if (!isMap(document.getIn(config))) document.setIn(config, document.createNode({}));
        for (const [key, value] of Object.entries({ memoryDir: vault, home, node, command, space }))
          document.setIn([...config, key], value);
        for (const [name, value] of Object.entries(variables))
          document.setIn([...config, 'env', name], value);
        const nested = isMap(document.getIn([...config, 'autoMemory']));
        if (archive) document.setIn([...config, 'autoMemory', ...(nested ? ['enabled'] : [])], true);
        else if (document.getIn([...config, 'autoMemory']) === true)
          document.deleteIn([...config, 'autoMemory']);
      }),
    remove: (text) =>
      edited(text, (rows) => {
        rows.items = rows.items.filter((row) => !isOwnRow(row));
      }),
  };
}
