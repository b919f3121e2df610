import { lazy, type ReactNode, Suspense, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { Link, Navigate, Route, Routes, useLocation, useNavigationType } from 'react-router';
import { useLiveUpdates } from '../api/live.js';
import { useVault } from '../api/vault.js';
import { stored } from '../text/preferences.js';
import { t } from '../text/words.js';
import { Page } from '../ui/layout.js';
import { Boundary, Empty, Loading } from '../ui/states.js';
import { Navigation } from './navigation.js';
import Palette from './palette.js';

const Welcome = lazy(() => import('../views/welcome/welcome.js'));
const Today = lazy(() => import('../views/today/today.js'));
const About = lazy(() => import('../views/about/about.js'));
const Memories = lazy(() => import('../views/memories/memories.js'));
const Memory = lazy(() => import('../views/memories/memory.js'));
const Conversations = lazy(() => import('../views/conversations/conversations.js'));
const Conversation = lazy(() => import('../views/conversations/conversation.js'));
const Garden = lazy(() => import('../views/garden/garden.js'));
const Lab = lazy(() => import('../views/lab/lab.js'));
const Settings = lazy(() => import('../views/settings/settings.js'));
const Arcs = lazy(() => import('../views/arcs/arcs.js'));
const Arc = lazy(() => import('../views/arcs/arc.js'));
const Diary = lazy(() => import('../views/diary/diary.js'));
const Review = lazy(() => import('../views/review/review.js'));
const Todos = lazy(() => import('../views/todos/todos.js'));
const Resume = lazy(() => import('../views/resume/resume.js'));
const Health = lazy(() => import('../views/health/health.js'));

/** The vault whose first run this browser has been through. */
export const welcomed = stored('welcomed');

function Views(): ReactNode {
  const { empty, shared, vault } = useVault();
  const isNew = welcomed.use() !== vault && empty && !shared.names.user;
  return (
    <Routes>
      <Route index element={isNew ? <Navigate to="/welcome" replace /> : <Today />} />
      <Route path="welcome/:step?" element={<Welcome />} />
      <Route path="about" element={<About />} />
      <Route path="memories" element={<Memories />} />
      <Route path="memories/:id" element={<Memory />} />
      <Route path="conversations" element={<Conversations />} />
      <Route path="conversations/:id" element={<Conversation />} />
      <Route path="arcs" element={<Arcs />} />
      <Route path="arcs/:id" element={<Arc />} />
      <Route path="diary/:tab?" element={<Diary />} />
      <Route path="review/:tab?" element={<Review />} />
      <Route path="todos/:list?" element={<Todos />} />
      <Route path="resume" element={<Resume />} />
      <Route path="health" element={<Health />} />
      <Route path="garden" element={<Garden />} />
      <Route path="lab/:tab?" element={<Lab />} />
      <Route path="settings/:tab?" element={<Settings />} />
      <Route
        path="*"
        element={
          <Page title={t('common.no_such_page')}>
            <Empty title={t('common.this_path_leads_nowhere')}>
              <Link className="button" to="/">
                {t('common.today')}
              </Link>
            </Empty>
          </Page>
        }
      />
    </Routes>
  );
}

export function Shell(): ReactNode {
  const connected = useLiveUpdates();
  const { on_demand } = useVault();
  const [palette, setPalette] = useState(false);
  const [{ pathname }, movement] = [useLocation(), useNavigationType()];
  const [main, visited] = [useRef<HTMLElement>(null), useRef(pathname)];
  const place = pathname.split('/')[1];

  // Before the view's own effects, which may scroll to what a link names.
  useLayoutEffect(() => {
    if (visited.current === pathname) return;
    visited.current = pathname;
    if (movement !== 'POP') scrollTo(0, 0);
    // As after loading a page, the keyboard and the screen reader go on from its top. Tabs keep the focus.
    if (!document.activeElement?.closest('.tabs, dialog')) main.current?.focus({ preventScroll: true });
  }, [pathname, movement, main, visited]);

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== 'k' || !(event.ctrlKey || event.metaKey) || event.defaultPrevented) return;
      event.preventDefault();
      setPalette((open) => !open);
    }
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  return (
    <div className="shell" data-place={place}>
      <a className="skip" href="#main">
        {t('common.skip_to_the_content')}
      </a>
      {place !== 'welcome' && <Navigation onSearch={() => setPalette(true)} />}
      <main id="main" ref={main} tabIndex={-1}>
        {!connected && (
          <p className="offline" role="status">
            {on_demand ? t('common.keepsake_has_stopped_after') : t('common.keepsake_is_not_answering')}
          </p>
        )}
        <Boundary key={place}>
          <Suspense
            fallback={
              <div className="page">
                <Loading />
              </div>
            }
          >
            <Views />
          </Suspense>
        </Boundary>
      </main>
      {palette && <Palette onClose={() => setPalette(false)} />}
    </div>
  );
}
