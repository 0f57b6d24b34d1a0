import { Alert, Button, Stack } from '@mui/material';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { ReplyOf } from '#shared/contract/endpoint';
import {
  FACILITY_COLUMNS,
  importFacilities,
  previewFacilityImport,
} from '#shared/modules/money/credit/contract';
import { saveFile } from '#console/platform/api';
import { usePathTo } from '#console/platform/app-definition';
import { useCommand } from '#console/platform/hooks/use-command';
import { CommandFeedback } from '#console/ui/form/Form';
import { Page, Panel } from '#console/ui/Page';
import { PlainTable } from '#console/ui/PlainTable';
import { Empty } from '#console/ui/States';
import { UploadButton } from '#console/ui/UploadButton';

const HEADINGS = Object.values(FACILITY_COLUMNS).map(({ headings }) => headings[0]);
const FIGURES = Object.keys(FACILITY_COLUMNS).slice(1);

export function ImportFacilities() {
  const [preview, submit, navigate, pathTo] = [
    useCommand(previewFacilityImport),
    useCommand(importFacilities),
    useNavigate(),
    usePathTo(),
  ];
  const [read, setRead] = useState<ReplyOf<typeof previewFacilityImport> & { files: File[] }>();
  const faulty = read?.rows.filter((row) => row.errors.length > 0).length ?? 0;

  async function choose(files: File[]) {
    setRead(undefined);
    submit.reset();
    const reply = await preview.run({ files });
    setRead(reply && { ...reply, files });
  }

  async function send() {
    if (read && (await submit.run({ files: read.files }, 'Imported. Higher limits wait for a second person')))
      await navigate(pathTo('facilities'));
  }

  return (
    <Page
      back
      title="Import credit facilities"
      subtitle="One row for each client, by its reference or exact name. Rates are percentages a year."
    >
      <Stack direction="row" sx={{ gap: 1 }}>
        <UploadButton accept=".csv,.xlsx" multiple={false} pending={preview.pending} onFiles={choose}>
          Choose a file
        </UploadButton>
        <Button
          onClick={() =>
            saveFile(new Blob([`${HEADINGS.join(',')}\r\n`], { type: 'text/csv' }), 'facilities.csv')
          }
        >
          Download a template
        </Button>
        <Button
          variant="contained"
          disabled={!read || faulty > 0}
          loading={submit.pending}
          onClick={send}
          sx={{ ml: 'auto' }}
        >
          Import
        </Button>
      </Stack>
      <CommandFeedback command={preview} />
      <CommandFeedback command={submit} />
      {faulty > 0 && (
        <Alert severity="error">{`Rows with errors: ${faulty}. Mend them and choose the file again.`}</Alert>
      )}
      {read && read.unusedColumns.length > 0 && (
        <Alert severity="warning">{`These columns are not imported: ${read.unusedColumns.join(', ')}.`}</Alert>
      )}
      {read ? (
        <Panel>
          <PlainTable
            name="Rows of the file"
            headers={['Check', ...HEADINGS]}
            figuresFrom={2}
            rows={read.rows.map(({ errors, clientName, values }) => [
              errors.join(' ') || 'Good',
              clientName || values.client,
              ...FIGURES.map((field) => values[field]),
            ])}
          />
        </Panel>
      ) : (
        <Empty>Choose a CSV or XLSX file. Nothing is stored until you import it.</Empty>
      )}
    </Page>
  );
}
