import { Typography } from '@mui/material';
import { useMemo, useState } from 'react';
import { useWatch } from 'react-hook-form';
import { CURVE_TENORS } from '#shared/modules/market/pricing/forward';
import { CURRENCIES } from '#shared/money/currency';
import { baseOf, counterOf, pairOf } from '#shared/money/pair';
import {
  EVIDENCE,
  getClosingMarket,
  giveClosingRate,
  isEstimate,
  type ClosingMarket as Market,
  type ClosingRate,
} from '#shared/reports/valuation';
import { useMay } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { mapLoaded } from '#console/platform/loaded';
import { TextInput } from '#console/ui/form/fields';
import { PickerInput } from '#console/ui/form/PickerInput';
import { FormAction } from '#console/ui/FormAction';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { Columns, Page, Panel } from '#console/ui/Page';
import { PlainTable } from '#console/ui/PlainTable';
import { WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { DayPicker, useDay } from './DayPicker';

const column = columnsFor<ClosingRate & { id: string }>();
const COLUMNS = [
  column.pair('currencyPair'),
  column.number('mid', 'Mid'),
  column.custom('evidence', 'From', ({ evidence }) => (
    <StatusChip label={EVIDENCE[evidence]} tone={isEstimate(evidence) ? 'attention' : 'good'} />
  )),
  column.moment('at', 'Priced at'),
];

function MidInput({ base }: { base: string }) {
  const currency = useWatch<{ currencyCode?: string }>({ name: 'currencyCode' });
  const pair = currency && pairOf(currency, base);
  return <TextInput name="mid" label={pair ? `${counterOf(pair)} for one ${baseOf(pair)}` : 'Mid'} />;
}

function GiveRate({ market, onGiven }: { market: Market; onGiven: (market: Market) => void }) {
  const { day, currencyCode: base, rates } = market;
  const options = CURRENCIES.filter(
    (each) => each !== base && (rates[each]?.evidence ?? 'given') === 'given',
  );
  return (
    <FormAction
      label="Give a missing rate"
      title="Give a closing rate"
      done="The rate is given"
      schema={giveClosingRate.body}
      defaults={{ day, currencyCode: '', mid: '' }}
      endpoint={giveClosingRate}
      input={(body) => ({ body })}
      onDone={(_, reply) => onGiven(reply)}
    >
      <Typography>
        For a currency that no source prices. Later days take it too, until one has a rate of its own.
      </Typography>
      <PickerInput
        name="currencyCode"
        label="Currency"
        options={options.map((value) => ({ value, label: value }))}
      />
      <MidInput base={base} />
    </FormAction>
  );
}

function Tables({ market }: { market: Market }) {
  const rates = useMemo(() => Object.entries(market.rates).map(([id, rate]) => ({ id, ...rate })), [market]);
  const table = (title: string, first: string, tables: Market['curves']) => (
    <Panel title={title}>
      <PlainTable
        name={title}
        headers={[first, ...CURVE_TENORS]}
        figuresFrom={1}
        rows={Object.entries(tables).map(([key, percents]) => [
          market.laterTables.includes(key) ? `${key} (first on record)` : key,
          ...CURVE_TENORS.map((tenor) => percents[tenor]),
        ])}
      />
    </Panel>
  );
  return (
    <>
      <RowsGrid
        name="Closing rates"
        rows={rates}
        columns={COLUMNS}
        span={{ asAt: market.day }}
        empty="No currency had a price."
        minHeight={340}
      />
      <Columns ratio={[1, 1]}>
        {table('Interest rates, %', 'Currency', market.curves)}
        {table('Volatilities, %', 'Pair', market.volatilities)}
      </Columns>
    </>
  );
}

export function ClosingMarket() {
  const [day, mayGive] = [useDay(), useMay()(giveClosingRate.access)];
  const [given, setGiven] = useState<Market>();
  const loaded = mapLoaded(useQuery(getClosingMarket, { query: { day } }), (read) =>
    given?.day === read.day ? given : read,
  );
  const hasEnded = loaded.state === 'ready' && loaded.value.asAt === loaded.value.endsAt;
  return (
    <Page
      title="Closing markets"
      subtitle="Frozen at each midnight. Whatever is as at a past day is valued on it."
    >
      <DayPicker day={day}>
        {mayGive && hasEnded && <GiveRate market={loaded.value} onGiven={setGiven} />}
      </DayPicker>
      <WhenLoaded loaded={loaded}>{(market) => <Tables market={market} />}</WhenLoaded>
    </Page>
  );
}
