import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { OutputOf } from '../../api/client.js';
import { call, useOperation } from '../../api/queries.js';
import { useVault } from '../../api/vault.js';
import { preferences } from '../../text/preferences.js';
import { languageOf, t, word } from '../../text/words.js';
import { Button, Input, SearchBox, TextArea } from '../../ui/controls.js';
import { useNewDraft } from '../../ui/draft.js';
import { FormDialog } from '../../ui/form.js';
import { Page, Section, useParameter } from '../../ui/layout.js';
import { pathTo } from '../../ui/memory-list.js';
import { Empty, Loaded } from '../../ui/states.js';
import { SwitchSetting } from '../settings/fields.js';
import { FactList, withIds, withWords } from './fact-list.js';

type Known = OutputOf<'about_read'>;

function NewFact({ onClose }: { onClose(): void }): ReactNode {
  const draft = useNewDraft('fact', { text: '', about: '', until: '' });
  const { text, about, until } = draft.values;
  return (
    <FormDialog
      title={t('about.add_a_fact')}
      submit={t('about.save')}
      done={t('about.saved')}
      draft={draft}
      onSubmit={() => call('fact_write', { text, about: about.trim() || undefined, until })}
      onClose={onClose}
    >
      <TextArea label={t('about.what_is_true')} required {...draft.bind('text')} />
      <div className="fields">
        <Input label={t('about.about_whom')} hint={t('about.empty_for_yourself')} {...draft.bind('about')} />
        <Input
          min={useVault().today}
          label={t('about.last_day')}
          hint={t('about.for_a_plan_its_date')}
          type="date"
          {...draft.bind('until')}
        />
      </div>
    </FormDialog>
  );
}

function ByTopic({ facts }: Known): ReactNode {
  const [words, setWords] = useParameter('q');
  const found = withWords(facts, words);
  const topics = [...new Set(found.map(({ topic }) => topic))].sort((a, b) =>
    word(a, 'topic').localeCompare(word(b, 'topic')),
  );
  return (
    <div className="stack loose">
      <SearchBox label={t('about.find_a_fact')} value={words} onChange={setWords} />
      {found.length === 0 && <p className="hint">{t('about.no_fact_has_those')}</p>}
      {topics.map((topic) => (
        <Section key={topic} title={word(topic, 'topic')}>
          <FactList atFirst={10} facts={found.filter((fact) => fact.topic === topic)} />
        </Section>
      ))}
    </div>
  );
}

function People({ people, facts }: Known): ReactNode {
  return (
    <Section title={t('about.people_and_pets')}>
      <ul className="lines">
        {people.map(({ id, name, relation, news }) => (
          <li key={id} className="stack tight">
            <p>
              <Link to={pathTo({ id, kind: 'person' })}>{name}</Link>{' '}
              {relation && <span className="tag">{relation}</span>}
            </p>
            {withIds(facts, news).map(({ id, text }) => (
              <p key={id} className="hint" lang={languageOf(text)}>
                {text}
              </p>
            ))}
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Past(): ReactNode {
  const [open, setOpen] = useState(false);
  const query = useOperation('fact_past', open && {});
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{t('about.ended_and_removed')}</summary>
      {open && (
        <Loaded query={query}>
          {({ facts }) =>
            facts.length > 0 ? (
              <FactList place="past" facts={facts} />
            ) : (
              <p className="hint">{t('about.none_yet')}</p>
            )
          }
        </Loaded>
      )}
    </details>
  );
}

function Learning(): ReactNode {
  const { facts, spaces } = useVault().shared;
  const space = preferences.space.use() || 'main';
  return (
    <Section card title={t('about.learning')}>
      <SwitchSetting
        name={`spaces.${space}.learn_facts`}
        label={t('about.learn_in_space', { space })}
        hint={t('about.turn_it_off_for')}
        value={spaces[space]?.learn_facts ?? facts.learn}
      />
      <SwitchSetting name="facts.approve" label={t('about.new_facts_wait')} value={facts.approve} />
    </Section>
  );
}

export default function About(): ReactNode {
  const [adding, setAdding] = useState(false);
  const query = useOperation('about_read', {});
  // A link to some facts should not open on the profile.
  const [words] = useParameter('q');
  const [linked] = useState(words);
  return (
    <Page
      wide
      title={t('common.about_you')}
      lead={t('about.what_keepsake_knows')}
      actions={
        <Button look="primary" icon={Plus} onClick={() => setAdding(true)}>
          {t('about.add_a_fact')}
        </Button>
      }
    >
      <Loaded query={query}>
        {(known) => (
          <>
            {known.pending.length > 0 && (
              <Section card title={t('about.waiting_for_approval')}>
                <FactList facts={known.pending} />
              </Section>
            )}
            {known.hidden.length > 0 && (
              <Section
                card
                title={t('about.hidden_with_their_source')}
                hint={t('about.the_memory_that_they')}
              >
                <FactList place="hidden" facts={known.hidden} />
              </Section>
            )}
            {known.profile && !(linked && words) && (
              <Section card title={t('about.what_the_model_is')} hint={t('about.at_the_start_of')}>
                <p className="profile" lang={languageOf(known.profile)}>
                  {known.profile}
                </p>
              </Section>
            )}
            <div className="beside">
              {known.facts.length > 0 ? (
                <ByTopic {...known} />
              ) : (
                <Empty title={t('about.nothing_is_known_yet')} hint={t('about.it_learns_from_what')} />
              )}
              <div className="stack loose">
                {known.plans.length > 0 && (
                  <Section title={t('about.coming_up')}>
                    <FactList facts={withIds(known.facts, known.plans)} />
                  </Section>
                )}
                {known.people.length > 0 && <People {...known} />}
                <Past />
                <Learning />
              </div>
            </div>
          </>
        )}
      </Loaded>
      {adding && <NewFact onClose={() => setAdding(false)} />}
    </Page>
  );
}
