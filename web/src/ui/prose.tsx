import { Image } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import { Link } from 'react-router';
import remarkBreaks from 'remark-breaks';
import remarkGfm from 'remark-gfm';
import { languageOf, t } from '../text/words.js';
import { pathTo } from './memory-list.js';

/** Beyond this, parsing would hold up the page. */
const MAX_PARSED_CHARS = 60_000;
const ATTACHMENT = /^(?:\.{0,2}\/)*(attachments(?:\/[^/?#\\.%][^/?#\\]*)+)$/;

interface Node {
  type: string;
  value?: string;
  url?: string;
  children?: Node[];
}

/** Turns `[[path|id]]` into a link, outside code and other links. */
function linkWikiLinks(parent: Node): void {
  parent.children &&= parent.children.flatMap((node): Node[] => {
    if (node.type !== 'link') linkWikiLinks(node);
    if (node.type !== 'text') return [node];
    return (node.value ?? '').split(/(\[\[[^[\]\n]+\]\])/).map((part, i) => {
      if (i % 2 === 0) return { type: 'text', value: part };
      const [target = '', label] = part.slice(2, -2).split('|');
      const [path = '', message] = target.split('#^');
      const name = path.replace(/^.*\/|--\w+$/g, '');
      const value = label && !/^[a-z]+_\w{20}$/.test(label) ? label : name;
      return {
        type: 'link',
        url: pathTo({ kind: message ? 'excerpt' : '', id: message ?? path }),
        children: [{ type: 'text', value }],
      };
    });
  });
}

const PLUGINS = [remarkGfm, remarkBreaks, () => linkWikiLinks];

function Anchor({ href = '', children }: { href?: string | undefined; children?: ReactNode }): ReactNode {
  const attachment = ATTACHMENT.exec(href)?.[1];
  if (/^\/(memories|conversations)\//.test(href)) return <Link to={href}>{children}</Link>;
  if (!attachment && !/^(https?:\/\/|mailto:)/i.test(href)) return children;
  return (
    <a href={attachment ? `/${attachment}` : href} target="_blank" rel="noreferrer">
      {children}
    </a>
  );
}

const COMPONENTS: Components = {
  a: Anchor,
  // Fetching a remote image would tell its host that the memory was read.
  img({ src = '', alt }) {
    const attachment = ATTACHMENT.exec(src)?.[1];
    if (attachment) return <img src={`/${attachment}`} alt={alt ?? ''} loading="lazy" />;
    const host = URL.canParse(src) ? new URL(src).host : '';
    return (
      <span className="remote-image">
        <Image />
        <Anchor href={src}>
          {alt || t('common.image')} {host && t('common.opens_at_host', { host })}
        </Anchor>
      </span>
    );
  },
  h1: 'h2',
  input: ({ checked }) => (checked ? '☑' : '☐'),
};

/** Markdown that a person or a model wrote. HTML in it is shown as the text that it is. */
export const Prose = memo(
  ({ text, small }: { text: string; small?: boolean }): ReactNode => (
    <div className={small ? 'prose small' : 'prose'} lang={languageOf(text)}>
      {text.length > MAX_PARSED_CHARS ? (
        <p className="verbatim">{text}</p>
      ) : (
        <Markdown remarkPlugins={PLUGINS} components={COMPONENTS}>
          {text}
        </Markdown>
      )}
    </div>
  ),
);
