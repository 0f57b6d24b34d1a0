import { Alert, Button, MenuItem, Stack, TextField } from '@mui/material';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { InputOf, ReplyOf } from '#shared/contract/endpoint';
import { columnsOf, MOVE_KINDS, type MoveKind } from '#shared/modules/services/moving-in/columns';
import { previewMove, submitMove } from '#shared/modules/services/moving-in/contract';
import { wordsOf } from '#shared/text/words';
import { saveFile } from '#console/platform/api';
import { usePathTo } from '#console/platform/app-definition';
import { useCommand } from '#console/platform/hooks/use-command';
import { showMoney } from '#console/platform/hooks/use-format';
import { CommandFeedback } from '#console/ui/form/Form';
import { Page } from '#console/ui/Page';
import { Empty } from '#console/ui/States';
import { UploadButton } from '#console/ui/UploadButton';
import { MoveRows } from './MoveRows';

type Query = InputOf<typeof previewMove>['query'];

const SHOWN_ERRORS = 12;

const HINTS: Record<MoveKind, string> = {
  clients:
    'Start here. The client ID is the one in your old system, and the other files use it. An Admin e-mail gets an invitation.',
  ratings: 'For clients that came in without a risk rating. With no review date, the review is due at once.',
  classes:
    "Retail or wholesale. A wholesale client needs its ground, and an accountant's certificate its last day.",
  owners:
    "One row for each owner, director or contact. An individual's own row gives their birth date and ID.",
  margins: 'In percent, with 0.5 for half of one. A kind that is left empty takes the default.',
  limits:
    "In AUD, with the tenor in days and the initial margin in percent. An empty cell keeps the tenant's default.",
  debts: 'What clients owe you, as positive amounts. A wallet in the same currency pays first.',
  balances:
    'One row for each client and currency, with any margin included. The money must already be in your bank accounts.',
  beneficiaries: 'They are checked and screened like any other.',
  forwards:
    'Bring balances in first. Name the provider that covered a deal, or it counts as open and may be hedged automatically.',
};

function saveTemplate(kind: MoveKind) {
  const headings = columnsOf(kind).map(([, column]) => column.headings[0]);
  saveFile(new Blob([`${headings.join(',')}\r\n`], { type: 'text/csv' }), `${kind}.csv`);
}

export function UploadMove() {
  const [preview, submit, navigate, pathTo] = [
    useCommand(previewMove),
    useCommand(submitMove),
    useNavigate(),
    usePathTo(),
  ];
  const [query, setQuery] = useState<Query>({ kind: 'clients' });
  const [files, setFiles] = useState<File[]>([]);
  const [shown, setShown] = useState<ReplyOf<typeof previewMove>>();
  const errors = shown?.rows.flatMap((row) => row.errors) ?? [];

  async function read(next: Query, chosen: File[]) {
    setQuery(next);
    setFiles(chosen);
    setShown(undefined);
    preview.reset();
    submit.reset();
    if (chosen.length > 0) setShown(await preview.run({ query: next, files: chosen }));
  }

  async function send() {
    const move = await submit.run({ query, files }, 'Sent for approval');
    if (move) await navigate(pathTo('moveIn', move.id), { replace: true });
  }

  return (
    <Page back title="Bring in a file" subtitle={HINTS[query.kind]}>
      <Stack direction="row" sx={{ gap: 1, alignItems: 'center' }}>
        <TextField
          select
          label="It holds"
          disabled={preview.pending}
          value={query.kind}
          onChange={({ target }) => read({ kind: target.value as MoveKind }, [])}
          sx={{ width: 180 }}
        >
          {MOVE_KINDS.map((kind) => (
            <MenuItem key={kind} value={kind}>
              {wordsOf(kind)}
            </MenuItem>
          ))}
        </TextField>
        {columnsOf(query.kind).some(([, { kind }]) => kind === 'date') && (
          <TextField
            select
            label="Its dates"
            disabled={preview.pending}
            value={query.dateOrder ?? 'auto'}
            onChange={({ target }) =>
              read(
                { ...query, dateOrder: previewMove.query.shape.dateOrder.safeParse(target.value).data },
                files,
              )
            }
            sx={{ width: 160 }}
          >
            <MenuItem value="auto">Work it out</MenuItem>
            <MenuItem value="dayFirst">Day first</MenuItem>
            <MenuItem value="monthFirst">Month first</MenuItem>
          </TextField>
        )}
        <UploadButton
          accept=".csv,.xlsx"
          multiple={false}
          pending={preview.pending}
          onFiles={(chosen) => read(query, chosen)}
        >
          Choose a file
        </UploadButton>
        <Button onClick={() => saveTemplate(query.kind)}>Download a template</Button>
        <Button
          variant="contained"
          disabled={!shown || errors.length > 0}
          loading={submit.pending}
          onClick={send}
          sx={{ ml: 'auto' }}
        >
          Send for approval
        </Button>
      </Stack>
      <CommandFeedback command={preview} />
      <CommandFeedback command={submit} />
      {errors.length > 0 && (
        <Alert severity="error" sx={{ flexShrink: 0 }}>
          {errors.slice(0, SHOWN_ERRORS).map((error) => (
            <div key={error}>{error}</div>
          ))}
          {errors.length > SHOWN_ERRORS &&
            `There are ${errors.length - SHOWN_ERRORS} more. Export the rows to see them all.`}
        </Alert>
      )}
      {shown && errors.length === 0 && (
        <Alert severity="success">
          {[
            `Rows: ${shown.rows.length}`,
            ...shown.totals.map(({ amount, currencyCode }) => showMoney(amount, currencyCode)),
          ].join(' · ')}
        </Alert>
      )}
      {shown && shown.unusedColumns.length > 0 && (
        <Alert severity="warning">{`These columns are not brought in: ${shown.unusedColumns.join(', ')}.`}</Alert>
      )}
      {shown ? (
        <MoveRows kind={query.kind} rows={shown.rows} />
      ) : (
        <Empty>Choose a CSV or XLSX file. Nothing is stored until you send it.</Empty>
      )}
    </Page>
  );
}
