import { Ellipsis, Moon, Search, Sun } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, NavLink, useLocation } from 'react-router';
import { useStatus, useVault } from '../api/vault.js';
import { preferences } from '../text/preferences.js';
import { locale, t } from '../text/words.js';
import { Activities } from '../ui/activities.js';
import { Button, Select } from '../ui/controls.js';
import { Flower } from '../ui/flower.js';
import { Dialog } from '../ui/layout.js';
import { useWaiting } from '../views/review/waiting.js';
import { placeGroups } from './places.js';

const ON_THE_BAR = ['/', '/memories', '/diary', '/garden'];

function Places({ onGo }: { onGo?: () => void }): ReactNode {
  const waiting = useWaiting({ withMailbox: false }).total;
  return (
    <nav className="places" aria-label={t('common.places')}>
      {placeGroups().map(({ name: group, places }) => (
        <ul key={group} aria-label={group}>
          {places.map(({ to, name, icon: Icon }) => (
            <li key={to}>
              <NavLink to={to} end={to === '/'} onClick={onGo}>
                <Icon />
                {name}
                {to === '/review' && waiting > 0 && <span className="count">{waiting}</span>}
              </NavLink>
            </li>
          ))}
        </ul>
      ))}
    </nav>
  );
}

function Choices(): ReactNode {
  const { spaces } = useVault();
  const [space, theme] = [preferences.space.use(), preferences.theme.use()];
  const dark = theme ? theme === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  const chinese = locale.language === 'zh';
  return (
    <div className="choices">
      <Activities activities={useStatus().data?.activities ?? []} />
      {spaces.length > 1 && (
        <Select
          bare
          label={t('common.space')}
          value={space}
          onChange={preferences.space.set}
          choices={[['', t('common.all_spaces')], ...spaces.map((name) => [name, name] as const)]}
        />
      )}
      <div className="row">
        <Button
          look="quiet"
          icon={dark ? Sun : Moon}
          label={dark ? t('common.light_theme') : t('common.dark_theme')}
          onClick={() => preferences.theme.set(dark ? 'light' : 'dark')}
        />
        <Button
          look="quiet"
          lang={chinese ? 'en' : 'zh-CN'}
          onClick={() => preferences.language.set(chinese ? 'en' : 'zh')}
        >
          {t('common.x')}
        </Button>
      </div>
    </div>
  );
}

/** A column on a wide screen. On a phone, a bar at the bottom, with the other places in a sheet. */
export function Navigation({ onSearch }: { onSearch(): void }): ReactNode {
  const [more, setMore] = useState(false);
  const elsewhere = !ON_THE_BAR.includes(`/${useLocation().pathname.split('/')[1]}`);
  const bar = placeGroups().flatMap(({ places }) => places.filter(({ to }) => ON_THE_BAR.includes(to)));
  return (
    <>
      <header className="side">
        <Link className="brand" to="/">
          <Flower kind="scene" domain="relationship" />
          Keepsake
        </Link>
        <button type="button" className="jump" onClick={onSearch} aria-keyshortcuts="Control+K Meta+K">
          <Search />
          <span>{t('common.jump_to')}</span>
          <kbd>{/Mac|iP/.test(navigator.userAgent) ? '⌘K' : 'Ctrl K'}</kbd>
        </button>
        <Places />
        <Choices />
      </header>
      <nav className="bar" aria-label={t('common.main_places')}>
        {bar.map(({ to, name, icon: Icon }) => (
          <NavLink key={to} to={to} end={to === '/'}>
            <Icon />
            {name}
          </NavLink>
        ))}
        <button type="button" className={elsewhere ? 'active' : undefined} onClick={() => setMore(true)}>
          <Ellipsis />
          {t('common.more')}
        </button>
      </nav>
      {more && (
        <Dialog title="Keepsake" look="sheet" onClose={() => setMore(false)}>
          <Places onGo={() => setMore(false)} />
          <Choices />
        </Dialog>
      )}
    </>
  );
}
