import { useEffect, useState } from 'react';
import { client, whenBack } from './client.js';
import { refresh } from './queries.js';

const PAUSE_MS = 400;
const RECONNECT_MS = 3000;

/** Refreshes the page when a file changes or a sync lands. Returns whether the server is there. */
export function useLiveUpdates(): boolean {
  const [connected, setConnected] = useState(true);
  useEffect(() => {
    let source: EventSource | undefined;
    let retry: ReturnType<typeof setTimeout> | undefined;
    let [running, due] = [false, false];
    // An import changes files without pause. Refreshes wait for each other, so that each of them can finish.
    async function changed(): Promise<void> {
      due = true;
      if (running) return;
      for (running = true; due; await new Promise((done) => setTimeout(done, PAUSE_MS))) {
        due = false;
        await refresh();
      }
      running = false;
    }
    function disconnect(): void {
      clearTimeout(retry);
      source?.close();
    }
    // A browser has six connections to a host, so a hidden tab gives its own back.
    function connect(): void {
      disconnect();
      if (document.hidden) return;
      source = new EventSource('/api/changes');
      for (const event of ['open', 'vault', 'settings']) source.addEventListener(event, changed);
      source.addEventListener('open', () => setConnected(true));
      source.addEventListener('error', () => {
        disconnect();
        setConnected(false);
        void changed();
        retry = setTimeout(connect, RECONNECT_MS);
      });
    }
    connect();
    document.addEventListener('visibilitychange', connect);
    return () => {
      disconnect();
      document.removeEventListener('visibilitychange', connect);
    };
  }, []);
  return connected;
}

const RELOADED = 'keepsake.reloaded';
const RELOAD_PAUSE_MS = 10_000;

/** A browser never asks twice for code that it failed to fetch, as it does during a restart or after an upgrade. */
export async function reloadWhenBack(): Promise<void> {
  await whenBack(() => client.request('/api/session'));
  if (Date.now() - Number(sessionStorage.getItem(RELOADED)) < RELOAD_PAUSE_MS) return;
  sessionStorage.setItem(RELOADED, String(Date.now()));
  location.reload();
}
