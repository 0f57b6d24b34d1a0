import { Button, MenuItem, Stack, TextField, Typography } from '@mui/material';
import { useContext, useMemo, useState } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import type { RowOf } from '#shared/contract/feed';
import * as contract from '#shared/reports/contract';
import { periodNamed, type Period } from '#shared/reports/period';
import { useServices, VisitedTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { useQuery } from '#console/platform/hooks/use-query';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { DefinitionInputs, usualOf, type Dataset } from './DefinitionInputs';
import { ReportTotals } from './ReportTotals';
import { PeriodPicker, usePeriod, useToday, useUrlValues } from '#console/ui/PeriodPicker';
import { allLoaded } from '#console/platform/loaded';

const OWN = { title: 'Reports', run: contract.runReport, file: contract.exportReport };
const CROSS = {
  title: 'Cross-tenant reports',
  run: contract.runCrossReport,
  file: contract.exportCrossReport,
};
type Scope = typeof OWN | typeof CROSS;

const column = columnsFor<Record<string, string | null> & { id: string }>();

function gridColumnOf({ key, header, kind }: contract.ReportColumn) {
  if (kind === 'date') return column.date(key, header);
  if (kind === 'number' || kind === 'sum') return column.number(key, header, { minWidth: 104 });
  return column.text(
    key,
    header,
    /^(client|beneficiary|payer)$/.test(key)
      ? { flex: 2, minWidth: 204 }
      : { minWidth: kind === 'moment' ? 160 : /currency$/i.test(key) ? 100 : 120 },
  );
}

function Table({
  scope,
  body,
  table,
}: {
  scope: Scope;
  body: contract.ReportDefinition & Period;
  table: ReplyOf<typeof contract.runReport>;
}) {
  const [{ api }, crossTenantId] = [useServices(), useContext(VisitedTenant)];
  const columns = useMemo(() => table.columns.map(gridColumnOf), [table]);
  const rows = useMemo(
    () =>
      table.rows.map((row, index) => ({
        ...Object.fromEntries(table.columns.map(({ key }, at) => [key, row[at] ?? null])),
        id: String(index),
      })),
    [table],
  );
  return (
    <>
      <ReportTotals totals={table.totals} leftOut={table.leftOut} />
      {table.more && (
        <Typography color="textSecondary">These are the first 1,000 rows. An export has them all.</Typography>
      )}
      <RowsGrid
        name={`Report on ${body.dataset}`}
        rows={rows}
        columns={columns}
        minHeight={300}
        empty="Nothing matches in this period."
        source={(format) => {
          const input = { body: { ...body, format, summary: true }, crossTenantId };
          return api.download(scope.file, input, `${body.dataset} ${body.from} to ${body.to}.${format}`);
        }}
      />
    </>
  );
}

function Builder({
  scope,
  datasets,
  start,
  period,
}: {
  scope: Scope;
  datasets: readonly Dataset[];
  start: contract.ReportDefinition;
  period: Period;
}) {
  const form = useContractForm(contract.reportDefinition, start);
  const [shown, setShown] = useState({ definition: start, runs: 0 });
  return (
    <>
      <Panel>
        <Form form={form} onSubmit={(definition) => setShown({ definition, runs: shown.runs + 1 })}>
          <DefinitionInputs datasets={datasets} />
          <Button type="submit" variant="contained" sx={{ alignSelf: 'end', '&&': { mt: -4 } }}>
            Run
          </Button>
        </Form>
      </Panel>
      <Results key={shown.runs} scope={scope} body={{ ...shown.definition, ...period }} />
    </>
  );
}

function Results({ scope, body }: { scope: Scope; body: contract.ReportDefinition & Period }) {
  return (
    <WhenLoaded loaded={useQuery(scope.run, { body })}>
      {(table) => <Table scope={scope} body={body} table={table} />}
    </WhenLoaded>
  );
}

interface ChooserProps {
  readonly scope: Scope;
  readonly datasets: ReplyOf<typeof contract.listDatasets>;
  readonly templates: readonly RowOf<typeof contract.templatesFeed>[];
}

function Chooser({ scope, datasets, templates }: ChooserProps) {
  const [[params, set], today] = [useUrlValues(), useToday()];

  const template = templates.find(({ id }) => id === params.get('template'));
  const period = usePeriod(template?.period ?? 'thisMonth');

  function choose(chosen: RowOf<typeof contract.templatesFeed> | undefined) {
    set({ template: chosen?.id ?? '', ...periodNamed(chosen?.period ?? 'thisMonth', today) });
  }

  return (
    <>
      <Stack direction="row" sx={{ gap: 1.5, flexWrap: 'wrap' }}>
        <TextField
          select
          label="Template"
          value={template?.id ?? ''}
          onChange={({ target }) => choose(templates.find(({ id }) => id === target.value))}
          sx={{ width: 280 }}
          slotProps={{ select: { displayEmpty: true }, inputLabel: { shrink: true } }}
        >
          <MenuItem value="">None</MenuItem>
          {templates.map(({ id, name }) => (
            <MenuItem key={id} value={id}>
              {name}
            </MenuItem>
          ))}
        </TextField>
        <PeriodPicker period={period} />
      </Stack>
      <Builder
        key={template?.id}
        scope={scope}
        datasets={datasets}
        period={period}
        start={template ? contract.reportDefinition.parse(template) : usualOf(datasets[0])}
      />
    </>
  );
}

function ReportScreen({ scope }: { scope: Scope }) {
  const read = allLoaded(useQuery(contract.listDatasets, {}), useRows(contract.templatesFeed, {}));
  return (
    <Page
      title={scope.title}
      subtitle={
        scope === CROSS &&
        'Your own tenant and each one granted to you. Each sees the report in its audit log.'
      }
    >
      <WhenLoaded loaded={read}>
        {([datasets, templates]) => <Chooser scope={scope} datasets={datasets} templates={templates} />}
      </WhenLoaded>
    </Page>
  );
}

export const Report = () => <ReportScreen scope={OWN} />;
export const CrossReport = () => <ReportScreen scope={CROSS} />;
