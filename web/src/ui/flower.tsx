import type { ReactNode } from 'react';

const HUES = new Map([
  ['relationship', 350],
  ['intimacy', 318],
  ['inner', 262],
  ['life', 36],
  ['tech', 196],
  ['project', 165],
  ['general', 54],
]);

/** From 0 to 1, and always the same for one text: FNV-1a with a final mix. */
export function scatter(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return ((hash ^ (hash >>> 16)) >>> 0) / 2 ** 32;
}

/** A domain has one colour, in lists as in the garden. */
export const hueOf = (domain: string | null | undefined): number =>
  HUES.get(domain ?? 'general') ?? Math.floor(scatter(domain ?? '') * 360);

function Petals({ count, width }: { count: number; width: number }): ReactNode {
  const angles = Array.from({ length: count }, (_, i) => (360 * i) / count);
  return angles.map((angle) => (
    <ellipse key={angle} cy="-5.4" rx={width} ry="4.4" transform={`rotate(${angle})`} />
  ));
}

/** A Scene has five round petals, an Event eight narrow ones, and everything else is a leaf. */
export function Flower({ kind, domain }: { kind: string; domain?: string | null | undefined }): ReactNode {
  const blooms = kind === 'scene' || kind === 'event';
  return (
    <svg
      className="flower"
      viewBox="-11 -11 22 22"
      aria-hidden="true"
      fill={blooms && domain !== undefined ? `hsl(${hueOf(domain)} 48% 62%)` : 'hsl(140 22% 60%)'}
    >
      {blooms ? (
        <>
          <Petals count={kind === 'scene' ? 5 : 8} width={kind === 'scene' ? 3.1 : 1.6} />
          <circle r="2.3" className="heart" />
        </>
      ) : (
        <>
          <path d="M-7 7C-9-3-2-8 8-8C8 2 3 9-7 7Z" />
          <path d="M-8 8L3-3" className="vein" />
        </>
      )}
    </svg>
  );
}

/** The drawing on pages that have nothing else to show. */
export function Sprig(): ReactNode {
  return (
    <svg className="sprig" viewBox="0 0 120 110" aria-hidden="true">
      <path
        className="stem"
        d="M60 102C58 80 64 58 60 34M60 88C48 78 38 70 34 54M61 80C72 74 82 68 86 58M26 102H94"
      />
      <path
        className="leaf"
        d="M61 66C64 54 72 49 80 48C79 58 72 65 61 66ZM60 58C50 56 45 49 44 41C53 43 59 49 60 58ZM60 98C66 90 74 88 82 90C76 98 68 100 60 98Z"
      />
      <g transform="translate(60 25) scale(1.5)" fill="hsl(350 55% 72%)">
        <Petals count={5} width={3.1} />
        <circle r="2.2" className="heart" />
      </g>
      <g transform="translate(33 49) scale(.95)" fill="hsl(36 65% 64%)">
        <Petals count={8} width={1.6} />
        <circle r="2.2" className="heart" />
      </g>
      <circle cx="87" cy="55" r="4" fill="hsl(262 40% 74%)" />
    </svg>
  );
}
