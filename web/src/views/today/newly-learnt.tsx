import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useOperation } from '../../api/queries.js';
import { t } from '../../text/words.js';
import { Section } from '../../ui/layout.js';
import { FactList, withIds } from '../about/fact-list.js';

export function NewlyLearnt(): ReactNode {
  const { facts = [], recent = [], hidden = [], pending = [] } = useOperation('about_read', {}).data ?? {};
  if (recent.length + hidden.length + pending.length === 0) return null;
  return (
    <Section title={t('today.newly_learnt')} action={<Link to="/about">{t('common.about_you')}</Link>}>
      {hidden.length > 0 && (
        <Link className="notice" to="/about">
          {t('today.n_facts_are_hidden', { n: hidden.length })}
        </Link>
      )}
      <FactList atFirst={5} facts={[...pending, ...withIds(facts, recent)]} />
    </Section>
  );
}
