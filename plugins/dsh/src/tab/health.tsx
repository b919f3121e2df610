import { type ReactNode, useCallback, useState } from 'react';
import type { OutputOf } from '../../../../src/client/typed-client.js';
import { Button, Facts, type PanelProps, Status, useLoaded } from './panel.js';

function Table({
  title,
  rows,
}: {
  title: string;
  rows: [id: string, label: string, ...cells: (string | number)[]][];
}): ReactNode {
  return (
    <table>
      <caption>{title}</caption>
      <tbody>
        {rows.map(([id, label, ...cells]) => (
          <tr key={id}>
            <th scope="row">{label}</th>
            <td>{cells.join(' · ')}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function HealthPanel({ call, say }: PanelProps): ReactNode {
  const health = useLoaded(useCallback(() => call('memory_health', {}), [call]));
  const [preview, setPreview] = useState<OutputOf<'memory_maintenance'>['changes']>();
  if (!health.data) return <Status of={health} say={say} />;
  const { scores, overall, summary_coverage, duplicates, stale, snapshot, last_seven_days, longest } =
    health.data;
  const look = () => health.act(async () => setPreview((await call('memory_maintenance', {})).changes));
  const tidy = async (ids: string[]) =>
    (await health.act(() => call('memory_maintenance', { confirm: true, ids }))) && setPreview(undefined);
  return (
    <>
      <Status of={health} say={say} />
      <div className="tables">
        <Table
          title={`${say('overall')} ${overall ?? '–'}`}
          rows={Object.entries(scores).map(([name, { score, good, of }]) => [
            name,
            say(name),
            score === null ? '–' : `${score} (${good} / ${of})`,
          ])}
        />
        <Table
          title={say('figures')}
          rows={[
            ['summaries', say('summaries'), `${summary_coverage.with_summary} / ${summary_coverage.entries}`],
            ['duplicates', say('duplicates'), duplicates.count],
            ['stale', say('stale'), stale.count],
            ['snapshot', say('snapshot'), `${snapshot.bytes} / ${snapshot.limit}`],
            ['served', say('served'), snapshot.recent.mean_bytes ?? '–'],
          ]}
        />
        <Table title={say('week')} rows={last_seven_days.map(({ date, entries }) => [date, date, entries])} />
        <Table title={say('longest')} rows={longest.map(({ id, title, bytes }) => [id, title, bytes])} />
      </div>
      <div className="row">
        <Button onClick={look}>{say('preview')}</Button>
        {preview?.length === 0 && <Facts of={[say('tidy_already')]} />}
        {preview?.[0] && <Button onClick={() => tidy(preview.map(({ id }) => id))}>{say('apply')}</Button>}
      </div>
      <ul>
        {preview?.map(({ id, title, action, date }) => (
          <li key={id}>
            {title} <Facts of={[say(action), date]} />
          </li>
        ))}
      </ul>
    </>
  );
}
