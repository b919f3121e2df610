import { gzipSync } from 'node:zlib';
import { expect, it } from 'vitest';
import { readRelation } from '../../src/features/relations/relation.js';
import { testClock } from '../support/keepsake.js';
import { jsonl } from '../support/scratch.js';
import { KEY, ODD_KEY, sqliteOf, startImporting, tarOf, zipOf } from './support.js';

it('makes each Operit memory a Scene under its own id, and keeps the version in the vault', async () => {
  const keepsake = await startImporting();
  const uuid = '5b1c7a52-0c0e-4f7e-9d55-3a1f0c6f9e01';
  const backup = (content: string) => ({
    memories: [
      { uuid, title: '书店', content, createdAt: 1709310600000, tagNames: ['工作'], folderPath: null },
      { uuid: 'x' },
    ],
    links: [{ sourceUuid: uuid, targetUuid: 'x', type: 'related', weight: 1, description: 'Same street' }],
  });
  expect(await keepsake.bring('operit.json', backup('我在青禾书店上班'))).toMatchObject({
    format: 'Operit',
    records_added: 1,
    skipped_count: 1,
  });
  const again = await keepsake.bring('operit.json', backup('Changed'));
  expect(again.skipped[0]).toEqual({
    where: 'scene 书店',
    reason: 'The vault has another version of it, which is kept.',
  });
  const scene = keepsake.catalog.get(uuid)!;
  expect(scene).toMatchObject({
    kind: 'scene',
    title: '书店',
    body: '我在青禾书店上班',
    date: '2024-03-02',
    tags: ['工作'],
  });
  expect(keepsake.read(scene.path)).toContain('Same street');
  expect((await keepsake.bring('operit.json', backup('Work'), { space: 'work' })).records_added).toBe(1);
});

it("makes relations of Operit's links where one can say the same", async () => {
  const { bring, catalog, services } = await startImporting();
  const memory = (day: number) => ({
    uuid: `memory-0${day}`,
    content: `What happened on day ${day}`,
    createdAt: Date.UTC(2024, 2, day),
  });
  const link = (from: number, type: string, to: number) => ({
    sourceUuid: `memory-0${from}`,
    targetUuid: `memory-0${to}`,
    type,
  });
  const links = [link(2, 'FOLLOWS', 1), link(1, 'related', 3), link(1, 'PART_OF', 2), link(1, 'follows', 9)];
  const backup = { memories: [1, 2, 3].map(memory), links };
  expect(await bring('operit.json', backup)).toMatchObject({
    kinds: { scene: 3, relation: 2 },
    skipped: [],
    left_out: [{ count: 2 }],
  });
  const relations = catalog
    .ofKind('relation')
    .map((record) => readRelation(services.gate.viewForJob('upkeep'), record)!);
  expect(relations.map(({ from, type, to, state }) => `${from.id} ${type} ${to.id} ${state}`).sort()).toEqual(
    ['memory-01 continues memory-02 accepted', 'memory-01 echoes memory-03 pending'],
  );
  expect((await bring('operit.json', backup)).records_added).toBe(0);
});

const PERSONA = {
  persona_global_state: [{ affinity: 0.9, trust: 0.8, updated_at: '2026-02-01T00:00:00+00:00' }],
  persona_session_state: [
    { longing: 0.1, inner_thought: 'Older', updated_at: '2026-01-01T00:00:00+00:00' },
    { longing: 1.2, inner_thought: '想她了', updated_at: '2026-02-02T00:00:00+00:00' },
  ],
};

it.each([
  ['Ombre', () => zipOf({ ...ombreStore(), 'state/persona_state.db': sqliteOf(PERSONA).bytes })],
  ['Serein', () => sqliteOf({ documents: [{ id: 'x' }], revisions: [{ number: 1 }], ...PERSONA }).bytes],
])('goes on from the mood that %s was left in', async (_name, make) => {
  const { bring, call } = await startImporting();
  const backup = await make();
  for (const _time of [1, 2]) await bring('backup', backup);
  expect(await call('mood_read', {})).toMatchObject({
    relationship: { affinity: 0.9, trust: 0.8, dominance: 0.4 },
    readings: [{ time: '2026-02-02T00:00:00+00:00', thought: '想她了', affect: { longing: 1 } }],
  });
});

const bucket = (id: string, keys: string, body: string) =>
  `---\nid: '${id}'\nvalence: 0.8\n${keys}\n---\n${body}\n`;

function ombreStore() {
  return {
    'config.yaml': `api_key: ${ODD_KEY}`,
    'buckets/dynamic/日常/车票_00000000000a.md': bucket(
      '00000000000a',
      'name: 车票\ndomain: [日常]\npinned: true\ncreated: 2026-01-02T09:00:00\ncomments:\n- {content: 还留着, author: ai}\n- {content: 删了, deleted: true}',
      '她收起了[[车票]]。',
    ),
    'buckets/archive/未分类/00000000000b.md': bucket(
      '00000000000b',
      'created: 2026-02-02T09:00:00',
      '车票褪色了。',
    ),
    'buckets/feel/沉淀物/00000000000c.md': bucket('00000000000c', 'type: feel', '有点想念。'),
    'buckets/dynamic/broken.md': '---\nname: a: b\n---\nText',
    'state/dreams/dream_1.md':
      '---\ndream_id: dream_0001\nsource_bucket_ids: ["00000000000a"]\n---\n火车开进海里。',
    'state/dreams/dream_2.md': '---\ndream_id: dream_0002\n---\nA deleted dream',
    'state/dreams/logs/events.jsonl': jsonl([{ event: 'deleted', dream_id: 'dream_0002' }]),
    'state/darkroom/entries.jsonl': jsonl([
      { id: '1', room_id: 'room_0001', note: 'An early draft' },
      {
        id: '2',
        room_id: 'room_0001',
        note: 'Violets for her birthday',
        created_at: '2026-02-01T10:00:00',
        locked_until: '2026-06-01T08:00:00',
      },
      { id: '3', room_id: 'r2', note: 'A retracted note' },
      { id: '4', room_id: 'r2', note: 'A retracted note', visibility: 'retracted' },
      { id: '5', room_id: 'r3', note: 'Behind a broken lock', locked_until: 'soon' },
    ]),
    'state/memory_edges.jsonl': jsonl([
      { source: '00000000000b', target: '00000000000a', relation_type: 'updates' },
      { source: '00000000000a', target: '00000000000b', relation_type: 'causes' },
    ]),
    'state/diary.db': sqliteOf({
      diaries: [
        {
          id: 1,
          date: '2026-01-05',
          title: '雪',
          content: '下雪了。',
          author: 'user',
          unlock_at: '',
          deleted_at: '',
        },
      ],
      comments: [{ id: 1, diary_id: 1, content: '真好', author: 'ai' }],
    }).bytes,
  };
}

it('reads an Ombre store with its diaries, dreams, locks and edges, as a folder and as an archive', async () => {
  const clock = testClock('2026-03-01T00:00:00Z');
  const keepsake = await startImporting({ clock, profile: { timeZone: 'UTC' } });
  const store = ombreStore();
  const folder = keepsake.putFolder('ombre', store);
  const preview = await keepsake.importPath(folder, { write: false });
  const report = await keepsake.importPath(folder);
  expect(report).toEqual({ ...preview, written: true });
  expect(report).toMatchObject({
    format: 'Ombre',
    records_added: 7,
    kinds: { scene: 2, diary: 3, dream: 1, relation: 1 },
  });
  expect(report.skipped.map(({ where }) => where)).toEqual([
    'buckets/dynamic/broken.md',
    'diary r3',
    'edge 00000000000a → 00000000000b',
  ]);
  const { catalog, services } = keepsake;
  expect(catalog.get('00000000000a')).toMatchObject({
    title: '车票',
    body: '她收起了[[车票]]。',
    date: '2026-01-02',
    favorite: true,
    tags: ['日常'],
    annotations: [{ text: '还留着' }],
  });
  expect(catalog.get('00000000000b')!.status).toBe('archived');
  expect(catalog.get('dream_0001')!.fields).toMatchObject({ materials: [{ id: '00000000000a' }] });
  expect(catalog.ofKind('diary').find(({ title }) => title === '雪')!.fields).toMatchObject({
    author: 'user',
    comments: [{ text: '真好' }],
  });
  expect(readRelation(services.gate.viewForJob('upkeep'), catalog.ofKind('relation')[0]!)).toMatchObject({
    type: 'continues',
    state: 'accepted',
    from: { id: '00000000000a' },
  });
  expect(keepsake.vaultText()).not.toMatch(
    new RegExp(`violets|early draft|retracted note|broken lock|deleted dream|${ODD_KEY}`, 'i'),
  );
  await expect(keepsake.call('read_memory', { identifier: 'room_0001' })).rejects.toMatchObject({
    code: 'locked',
  });

  const wrapped = Object.fromEntries(
    Object.entries(store).map(([path, content]) => [`./backup/${path}`, content]),
  );
  expect(await keepsake.bring('ombre.tgz', gzipSync(tarOf(wrapped)))).toMatchObject({
    records: 7,
    records_added: 0,
    skipped_count: 3,
  });
  clock.set('2026-06-01T00:00:00Z');
  expect((await keepsake.call('read_memory', { identifier: 'room_0001' })).body).toBe(
    'Violets for her birthday',
  );
});

function sereinBackup() {
  const document = (id: string, kind: string, more = {}) => ({
    id,
    kind,
    revision: 1,
    lifecycle: 'active',
    manual_surface: 1,
    created_at: '2026-01-01T10:00:00+08:00',
    ...more,
  });
  const revision = (document_id: string, body_md: string, metadata_json = {}, number = 1) => ({
    document_id,
    number,
    title: `Title ${document_id}`,
    body_md,
    metadata_json,
  });
  const raw = (id: number, role: string, text: string) => ({
    id,
    source: 'gateway',
    source_event_id: `m${id}`,
    role,
    text,
    session_id: 'w1',
    created_at: `2026-01-01T09:0${id}:00+08:00`,
  });
  return sqliteOf({
    documents: [
      document('arc_00001', 'narrative'),
      document('scene_0001', 'scene', { revision: 2 }),
      document('scene_0002', 'scene', { manual_surface: 0 }),
      document('scene_0003', 'scene', { lifecycle: 'deleted' }),
      document('event_0002', 'event'),
      document('event_0001', 'event', { lifecycle: 'superseded' }),
      document('event_0003', 'event'),
    ],
    revisions: [
      revision('arc_00001', 'Our trips.', { legacy_registry: { arc_key: 'trips' } }),
      revision('scene_0001', 'An old wording'),
      revision(
        'scene_0001',
        'She kept the ticket.',
        {
          scene_cues: ['first trip'],
          canonical_domain: 'relationship',
          date: '2025-12-20',
          promoted_from_event: 'event_0002',
        },
        2,
      ),
      revision('scene_0002', 'The ticket has faded.'),
      revision('scene_0003', 'A deleted Scene'),
      revision('event_0001', 'We left.'),
      revision('event_0002', 'We left by train.'),
    ],
    raw_events: [raw(1, 'user', `I kept the ticket. ${KEY}`), raw(2, 'assistant', 'Good.')],
    sources: [
      { id: 's1', source_key: ['gateway', 'w1', 'm2'], content: 'Good.' },
      {
        id: 's2',
        source_key: 'manual',
        content: 'Words from elsewhere',
        metadata_json: { role: 'assistant' },
      },
    ],
    evidence_bindings: [
      { document_id: 'scene_0001', source_id: 's1', active: 1 },
      { document_id: 'scene_0001', source_id: 's2', active: 1 },
      { document_id: 'scene_0002', source_id: 's1', active: 0 },
    ],
    event_replacements: [{ predecessor_id: 'event_0001', successor_id: 'event_0002' }],
    scene_edges: [
      {
        source_scene_id: 'scene_0001',
        target_scene_id: 'scene_0002',
        relation_type: 'continues',
        reason: 'The same ticket',
        source_evidence: 'kept the ticket',
        target_evidence: 'has faded',
        active: 1,
        lifecycle_status: 'active',
      },
    ],
    narrative_materials: [
      ['scene', 'scene_0001', 'linked'],
      ['diary', '1', 'appended'],
      ['upload', 'u1', 'linked'],
      ['scene', 'scene_0002', 'excluded'],
    ].map(([kind, target_id, disposition]) => ({
      document_id: 'arc_00001',
      revision: 1,
      kind,
      target_id,
      disposition,
    })),
    event_arc_links: [{ arc_key: 'trips', event_id: 'event_0002' }],
    narrative_uploads: [{ id: 'u1', origin: 'web', path: 'uploads/letter.txt' }],
    import_records: [{ origin: 'web', path: 'uploads/letter.txt', content: Buffer.from('Dear Mei') }],
    diary_entries: [
      { id: 1, kind: 'diary', author: 'ai', day: '2026-01-02', title: 'Snow', body_md: 'It snowed.' },
      {
        id: 2,
        kind: 'darkroom',
        day: '2026-01-03',
        title: 'Violets',
        body_md: 'Violets for her',
        unlock_at: '2999-01-01T00:00:00+08:00',
      },
    ],
    historical_works: [{ id: 'shadow_0001', kind: 'shadow', title: 'A window', body_md: 'We talked.' }],
    personal_records: [
      { scope: 'favorite', document_id: 'scene_0001', payload_json: {}, deleted: 0 },
      {
        scope: 'annotation',
        document_id: 'scene_0001',
        payload_json: { content: 'Still there' },
        deleted: 0,
      },
    ],
    reminders: [
      {
        id: 'memo_0001',
        title: 'Water',
        content: 'Drink water',
        status: 'active',
        repeat_rule: 'daily',
        interval_rounds: 0,
      },
    ],
    background_state: [{ name: 'deployment_settings', value_json: { api_key: ODD_KEY } }],
  }).bytes;
}

it("reads Serein's backup with its evidence, relations, Arcs and diaries, and none of its keys", async () => {
  const keepsake = await startImporting();
  const { catalog } = keepsake;
  const report = await keepsake.bring('serein-backup.db', sereinBackup());
  expect(report).toMatchObject({ format: 'Serein', added: 3, records_added: 11, redacted: 1 });
  expect(report.skipped).toEqual([{ where: 'event event_0003', reason: 'Its current revision is missing.' }]);
  const { evidence } = await keepsake.call('read_memory', {
    identifier: 'scene:scene_0001',
    with_evidence: true,
  });
  expect(evidence).toMatchObject([
    { source_id: 'm2', text: 'Good.', time: '2026-01-01T09:02:00+08:00' },
    { role: 'assistant', text: 'Words from elsewhere' },
  ]);
  expect(catalog.get('scene_0001')).toMatchObject({
    body: 'She kept the ticket.',
    date: '2025-12-20',
    cues: ['first trip'],
    domain: 'relationship',
    favorite: true,
    surface: true,
    annotations: [{ text: 'Still there' }],
    fields: { promoted_from: { id: 'event_0002' } },
  });
  expect(catalog.get('scene_0002')).toMatchObject({ surface: false, evidence: [] });
  expect(catalog.get('event_0002')!.fields).toMatchObject({ supersedes: [{ id: 'event_0001' }] });
  const { materials, excluded } = catalog.ofKind('arc')[0]!.fields;
  expect(materials.map((link) => catalog.resolve(link)!.title)).toEqual([
    'Title scene_0001',
    'Snow',
    'letter.txt',
    'Title event_0002',
  ]);
  expect(excluded).toMatchObject([{ id: 'scene_0002' }]);
  expect(
    readRelation(keepsake.services.gate.viewForJob('upkeep'), catalog.ofKind('relation')[0]!),
  ).toMatchObject({
    state: 'accepted',
    fromQuote: 'kept the ticket',
  });
  expect(keepsake.vaultText()).not.toMatch(new RegExp(`violets|deleted Scene|${KEY}|${ODD_KEY}`, 'i'));
  expect((await keepsake.settle()).problems).toEqual([]);
  expect(await keepsake.bring('serein-backup.db', sereinBackup())).toMatchObject({
    added: 0,
    records_added: 0,
    skipped_count: 1,
  });
});

it("reads Serein's Markdown export", async () => {
  const keepsake = await startImporting();
  const file = (id: string, kind: string, lifecycle: string) =>
    `---\nid: "${id}"\nkind: "${kind}"\ntitle: "计划: 周末"\nrevision: 3\nlifecycle: "${lifecycle}"\ncreated_at: "2026-01-01T20:00:00Z"\n---\n\n去海边。\n`;
  const zip = await zipOf({
    'scene/a--1.md': file('scene_0001', 'scene', 'active'),
    'event/b--2.md': file('event_0001', 'event', 'archived'),
  });
  expect(await keepsake.bring('export.zip', zip)).toMatchObject({
    format: 'Serein',
    kinds: { scene: 1, event: 1 },
  });
  expect(keepsake.catalog.get('event_0001')).toMatchObject({
    title: '计划: 周末',
    body: '去海边。',
    status: 'archived',
    date: '2026-01-02',
  });
});
