import { ArrowLeft, X } from 'lucide-react';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { Link, NavLink, useLocation, useNavigate, useSearchParams } from 'react-router';
import { languageOf, t } from '../text/words.js';
import { Button } from './controls.js';

interface PageProps {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  wide?: boolean;
  children: ReactNode;
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · Keepsake`;
  }, [title]);
}

export function Page({ title, lead, actions, wide, children }: PageProps): ReactNode {
  useTitle(title);
  return (
    <div className={wide ? 'page wide' : 'page'}>
      <header className="page-head">
        <div>
          <h1 lang={languageOf(title)}>{title}</h1>
          {lead && <div className="lead">{lead}</div>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}

/** Returns to the page before, with its filters, or to `to` when the app was opened here. */
export function Back({ to }: { to: string }): ReactNode {
  const [navigate, { key }] = [useNavigate(), useLocation()];
  return (
    <Link
      className="back"
      to={to}
      onClick={(event) => {
        if (key === 'default') return;
        event.preventDefault();
        void navigate(-1);
      }}
    >
      <ArrowLeft />
      {t('common.back')}
    </Link>
  );
}

export function Section({
  title,
  hint,
  action,
  card,
  children,
}: {
  title: string;
  hint?: string;
  action?: ReactNode;
  card?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <section className={card ? 'section card' : 'section'}>
      <header>
        <div>
          <h2>{title}</h2>
          {hint && <p className="hint">{hint}</p>}
        </div>
        {action}
      </header>
      {children}
    </section>
  );
}

/** On a phone, in Latin letters. */
const ONE_LINE_OF_TABS = 44;

export function Tabs({
  label,
  tabs,
}: {
  label: string;
  tabs: [to: string, text: string, count?: number | undefined][];
}): ReactNode {
  const letters = tabs.map(([, text]) => text.replace(/\p{Script=Han}/gu, 'xx')).join('   ').length;
  return (
    <nav className={letters > ONE_LINE_OF_TABS ? 'tabs long' : 'tabs'} aria-label={label}>
      {tabs.map(([to, text, count]) => (
        <NavLink key={to} to={to} end>
          {text}
          {count ? <span className="count">{count}</span> : null}
        </NavLink>
      ))}
    </nav>
  );
}

/** A modal window, open while it is rendered. The browser keeps the focus inside. */
export function Dialog({
  title,
  onClose,
  look = '',
  children,
}: {
  title: string;
  onClose(): void;
  look?: string;
  children: ReactNode;
}): ReactNode {
  const [element, id] = [useRef<HTMLDialogElement>(null), useId()];
  const [opener] = useState(document.activeElement);
  useEffect(() => {
    element.current?.showModal();
    element.current?.querySelector<HTMLElement>('input, textarea')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
    };
  }, [element, opener]);
  return (
    <dialog
      ref={element}
      className={look}
      aria-labelledby={id}
      closedby={look === 'palette' || look === 'sheet' ? 'any' : undefined}
      onClose={(event) => event.target === event.currentTarget && onClose()}
    >
      <header>
        <h2 id={id}>{title}</h2>
        <Button look="quiet" icon={X} label={t('common.close')} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}

/** A filter that lives in the address, so that going back and reloading keep it. */
export function useParameter(name: string): [string, (value: string) => void] {
  const [parameters, setParameters] = useSearchParams();
  const inAddress = parameters.get(name) ?? '';
  // The router answers late, which would move the caret and break an input method's composition.
  const [shown, setShown] = useState(inAddress);
  useEffect(() => {
    if (inAddress === (new URLSearchParams(location.search).get(name) ?? '')) setShown(inAddress);
  }, [inAddress, name]);
  function set(value: string): void {
    setShown(value);
    const next = new URLSearchParams(location.search);
    if (value) next.set(name, value);
    else next.delete(name);
    setParameters(next, { replace: true });
  }
  return [shown, set];
}

export function Figures({ figures }: { figures: [name: string, value: string | number][] }): ReactNode {
  return (
    <dl className="figures">
      {figures.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value.toLocaleString()}</dd>
        </div>
      ))}
    </dl>
  );
}
