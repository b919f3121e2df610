import type { FastifyInstance } from 'fastify';
import { exportName, zipVault } from '../features/transfer/index.js';
import type { Services } from '../operations/operation.js';

/** The owner's routes for files that are too large for JSON. An upload's `path` is then given to `import_path`. */
export function transferRoutes(app: FastifyInstance, { gate, importer, activities }: Services): void {
  app.register(async (streaming) => {
    streaming.removeAllContentTypeParsers();
    streaming.addContentTypeParser('*', (_request, _body, done) => done(null));
    streaming.post<{ Querystring: { name?: string } }>('/api/import/uploads', (request) =>
      importer.receive(String(request.query.name ?? ''), request.raw),
    );
  });

  app.delete<{ Params: { upload: string } }>('/api/import/uploads/:upload', async (request) => {
    await importer.discard(request.params.upload);
    return { removed: true };
  });

  app.get('/api/export', async (_request, reply) => {
    const progress = activities.start('Exporting');
    reply.raw.on('close', progress.finish);
    const view = gate.viewForJob('upkeep');
    const { zip } = await zipVault(view, progress);
    return reply
      .type('application/zip')
      .header('content-disposition', `attachment; filename="${exportName(view)}"`)
      .header('cache-control', 'no-store')
      .send(zip);
  });
}
