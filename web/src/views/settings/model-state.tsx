import type { ReactNode } from 'react';
import type { OutputOf } from '../../api/client.js';
import { isLoading, useStatus } from '../../api/vault.js';
import { phrase, t, word } from '../../text/words.js';
import { Activities } from '../../ui/activities.js';
import { Loaded } from '../../ui/states.js';

type Status = OutputOf<'vault_status'>;

const JOBS = ['embedder', 'reranker'] as const;

interface Part {
  name: string;
  hint: string;
  state: string;
  look: string;
  work: Status['activities'];
  cause?: string | undefined;
}

function modelOf(status: Status, job: (typeof JOBS)[number]): Part {
  const model = status.models[job];
  const part = {
    name: word(job),
    hint: [word(job, 'purpose'), model].filter(Boolean).join(' · '),
    work: status.activities.filter(({ name }) => name.includes(`the ${job}`)),
  };
  if (model) return { ...part, state: t('settings.ready'), look: 'good' };
  if (isLoading(status, job)) return { ...part, state: t('settings.on_its_way'), look: '' };
  const cause = status.missing.find((text) => isAbout(job, text));
  return { ...part, state: t('settings.not_in_use'), look: 'warn', cause };
}

const isAbout = (job: string, cause: string): boolean => new RegExp(`^(The|No) ${job} `).test(cause);

function indexOf(status: Status): Part {
  const { models, activities, pending_vectors: n } = status;
  const part = {
    name: t('settings.search_index'),
    hint: models.embedder ? t('settings.by_words_and_by') : t('settings.by_words_alone'),
    work: activities.filter(({ name }) => !JOBS.some((job) => name.includes(`the ${job}`))),
  };
  if (n > 0) return { ...part, state: t('settings.n_to_go', { n }), look: '' };
  if (isLoading(status, 'embedder')) return { ...part, state: t('settings.waits_for_the_model'), look: '' };
  return { ...part, state: t('settings.up_to_date'), look: 'good' };
}

/** The two search models and the index, each with its work under way, and what else Keepsake does without. */
export function ModelState(): ReactNode {
  return (
    <Loaded query={useStatus()}>
      {(status) => {
        const others = status.missing.filter(
          (cause) => cause !== status.sync?.summary && !JOBS.some((job) => isAbout(job, cause)),
        );
        return (
          <div className="stack">
            <ul className="lines">
              {[...JOBS.map((job) => modelOf(status, job)), indexOf(status)].map(
                ({ name, hint, state, look, work, cause }) => (
                  <li key={name} className="stack tight">
                    <div className="row spread unbroken">
                      <div>
                        {name}
                        <p className="hint">{cause ? phrase(cause) : hint}</p>
                      </div>
                      <span className={`tag ${look}`}>{state}</span>
                    </div>
                    <Activities activities={work} />
                  </li>
                ),
              )}
            </ul>
            {others.length > 0 && (
              <ul className="notice stack tight">
                {others.map((cause) => (
                  <li key={cause}>{phrase(cause)}</li>
                ))}
              </ul>
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
