import { TextField } from '@mui/material';
import { useMemo } from 'react';
import { useSearchParams } from 'react-router-dom';
import type { ReplyOf } from '#shared/contract/endpoint';
import { date } from '#shared/contract/fields';
import { getReferenceRates } from '#shared/modules/market/rate-sources/contract';
import { useTenant } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { Page } from '#console/ui/Page';
import { mapLoaded } from '#console/platform/loaded';

const column = columnsFor<ReplyOf<typeof getReferenceRates>['rates'][number] & { id: string }>();

const COLUMNS = [
  column.text('currencyCode', 'Currency'),
  { ...column.pair('currencyPair'), flex: 1 },
  column.number('rate', 'Rate'),
  column.number('perEuro', 'For one euro'),
];

export function ReferenceRates() {
  const [params, setParams] = useSearchParams();
  const format = useFormat();
  const asked = date.safeParse(params.get('date')).data;
  const read = useQuery(getReferenceRates, { query: { date: asked } });
  const rows = useMemo(
    () => mapLoaded(read, ({ rates }) => rates.map((rate) => ({ ...rate, id: rate.currencyCode }))),
    [read],
  );
  const source = useTenant().simulated ? 'the simulator' : 'European Central Bank';
  const fixed = read.state === 'ready' && read.value.date ? `, ${format.date(read.value.date)}` : '';
  return (
    <Page
      title="Reference rates"
      subtitle={`Source: ${source}${fixed}. They value a pair that has no newer price, and are never dealt on.`}
      actions={
        <TextField
          type="date"
          label="On or before"
          defaultValue={asked}
          onChange={({ target }) => setParams({ date: target.value }, { replace: true })}
          slotProps={{ inputLabel: { shrink: true } }}
        />
      }
    >
      <RowsGrid
        name="Reference rates"
        span={asked ? { asAt: asked } : undefined}
        rows={rows}
        columns={COLUMNS}
        empty="No rates in the week up to this date. They are loaded once the operator sets ECB_DAILY_URL."
      />
    </Page>
  );
}
