import { z } from 'zod';
import { KeepsakeError } from '../base/errors.js';
import { digest } from '../base/hash.js';
import { tryParseJson } from '../base/json.js';
import type { ModelChoice } from '../vault/settings/local.js';
import { measureEmbedder, measureReranker } from './anchors.js';
import { fetchRemote } from './http.js';
import { sendPatiently } from './retry-after.js';
import { type Embedder, type Reranker, unitVector } from './types.js';

const TIMEOUT_MS = 60_000;
const embeddings = z.object({
  data: z.array(z.object({ index: z.number().optional(), embedding: z.array(z.number()) })),
});
const ranking = z.object({ results: z.array(z.object({ index: z.number(), relevance_score: z.number() })) });

/** The service took the request for a bad one, as some do when it has too many texts. */
class Refusal extends KeepsakeError {}

/** A `patient` request is one that nobody waits for, so that it can sit out a `Retry-After`. */
async function post<T>(
  choice: ModelChoice,
  route: string,
  body: object,
  schema: z.ZodType<T>,
  { signal, patient = false }: { signal?: AbortSignal | undefined; patient?: boolean },
) {
  const url = `${choice.url?.replace(/\/+$/, '').replace(/\/(embeddings|rerank)$/, '')}/${route}`;
  const send = () =>
    fetchRemote(url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(choice.key && { authorization: `Bearer ${choice.key}` }),
      },
      body: JSON.stringify({ model: choice.model, ...body }),
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
    });
  const response = await (patient ? sendPatiently({ url, model: choice.model }, send) : send());
  const answer = schema.safeParse(tryParseJson(await response.text()));
  if (response.ok && answer.success) return answer.data;
  // The body is left out: services echo the input, and this message is logged.
  const what = response.ok ? 'in an unknown shape' : `with HTTP ${response.status}`;
  throw new ([400, 413, 422].includes(response.status) ? Refusal : KeepsakeError)(
    'unavailable',
    `${new URL(url).host} answered /${route} ${what}. Check its url, model and key.`,
  );
}

function inOrder<T extends { index?: number | undefined }>(items: T[], count: number): T[] {
  if (items.length !== count)
    throw new KeepsakeError('unavailable', `The model returned ${items.length} results for ${count} texts.`);
  return items.sort((a, b) => (a.index ?? 0) - (b.index ?? 0));
}

/** An OpenAI-compatible `/embeddings` service. A batch that it refuses is halved, and the size that works is kept. */
export async function remoteEmbedder(choice: ModelChoice): Promise<Embedder> {
  let mostTexts = Number.POSITIVE_INFINITY;
  const embed: Embedder['embed'] = async (texts, as) => {
    const prefix = (as === 'query' ? choice.query_prefix : choice.passage_prefix) ?? '';
    const vectors: Float32Array[] = [];
    let size = mostTexts;
    while (vectors.length < texts.length) {
      const input = texts.slice(vectors.length, vectors.length + size).map((text) => prefix + text);
      try {
        const { data } = await post(choice, 'embeddings', { input }, embeddings, {
          patient: as === 'passage',
        });
        vectors.push(...inOrder(data, input.length).map(({ embedding }) => unitVector(embedding)));
      } catch (error) {
        if (!(error instanceof Refusal) || input.length === 1) throw error;
        size = Math.ceil(input.length / 2);
      }
    }
    mostTexts = Math.min(mostTexts, size);
    return vectors;
  };
  const [probe] = await embed(['probe'], 'passage');
  const fingerprint = digest(
    JSON.stringify([choice.url, choice.model, choice.passage_prefix, probe?.length]),
    12,
  );
  return { name: choice.model, fingerprint, embed, anchors: await measureEmbedder(embed, choice) };
}

/** A `/rerank` service in the shape that Cohere, Jina, SiliconFlow, vLLM and llama.cpp share. */
export async function remoteReranker(choice: ModelChoice): Promise<Reranker> {
  // Most services answer with probabilities, and some with logits.
  let logits = false;
  const score: Reranker['score'] = async (query, texts, signal) => {
    const body = { query, documents: texts, top_n: texts.length };
    const { results } = await post(choice, 'rerank', body, ranking, { signal });
    const scores = inOrder(results, texts.length).map((result) => result.relevance_score);
    logits ||= scores.some((value) => value < 0 || value > 1);
    return logits ? scores : scores.map((value) => Math.log((value + 1e-5) / (1 - value + 1e-5)));
  };
  return { name: choice.model, serial: false, score, anchors: await measureReranker(score, choice) };
}
