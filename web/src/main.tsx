import './styles/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { reloadWhenBack } from './api/live.js';
import { queryClient } from './api/queries.js';
import { App } from './shell/app.js';
import { enter } from './shell/session.js';
import { preferences } from './text/preferences.js';

document.documentElement.dataset.theme = preferences.theme.get();
// A link that is pasted into an open tab changes only the fragment.
addEventListener('hashchange', () => location.hash.startsWith('#sign-in=') && location.reload());
addEventListener('vite:preloadError', reloadWhenBack);

const refusal = await enter();
createRoot(document.getElementById('app') ?? document.body).render(
  <QueryClientProvider client={queryClient}>
    <BrowserRouter>
      <App refusal={refusal} />
    </BrowserRouter>
  </QueryClientProvider>,
);
