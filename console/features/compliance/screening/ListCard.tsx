import { useState } from 'react';
import { Alert, Button, Stack, Typography } from '@mui/material';
import { z } from 'zod';
import { DAY_MS } from '#shared/calendar/date';
import type { RowOf } from '#shared/contract/feed';
import {
  downloadListNow,
  listAddress,
  setListDownload,
  uploadList,
  type listsFeed,
} from '#shared/modules/compliance/screening/contract';
import { LIST_NAMES, type ListSource } from '#shared/modules/compliance/screening/match';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useFormat } from '#console/platform/hooks/use-format';
import { describeSpan, useNow } from '#console/platform/hooks/use-now';
import { Fact, Facts } from '#console/ui/Facts';
import { orBlank } from '#console/ui/form/blank';
import { TextInput } from '#console/ui/form/fields';
import { CommandFeedback } from '#console/ui/form/Form';
import { WholeNumberInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { Panel } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { UploadButton } from '#console/ui/UploadButton';
import { OddRows } from './OddRows';

type List = RowOf<typeof listsFeed>;
export type Published = Exclude<ListSource, 'watchlist'>;

const STALE_AFTER_MS = 7 * DAY_MS;

const EXPORTS = {
  accept: '.csv,.json',
  labels: [
    'the first file',
    ...['second', 'third', 'fourth', 'fifth'].map((place) => `a ${place} file (optional)`),
  ],
};

const FILES: Record<Published, { accept: string; hint: string; labels: string[] }> = {
  ofac: {
    accept: '.csv,.xml',
    hint: 'SDN.CSV and ALT.CSV together, with ADD.CSV, SDN_COMMENTS.CSV and, for names in other scripts, SDN_ADVANCED.XML.',
    labels: [
      'SDN.CSV',
      'ALT.CSV',
      'ADD.CSV (optional)',
      'SDN_COMMENTS.CSV (optional)',
      'SDN_ADVANCED.XML (optional)',
    ],
  },
  un: { accept: '.xml', hint: 'The consolidated list in XML.', labels: ['the XML file'] },
  dfat: { accept: '.xlsx,.csv', hint: 'The consolidated list in XLSX.', labels: ['the XLSX file'] },
  nzRussia: {
    accept: '.xlsx,.csv',
    hint: "MFAT's Russia Sanctions Register in XLSX.",
    labels: ['the XLSX file'],
  },
  nzTerrorists: {
    accept: '.xlsx,.csv',
    hint: "The Police's workbook of designated entities.",
    labels: ['the XLSX file, or the page that links to it'],
  },
  openSanctions: {
    ...EXPORTS,
    hint: 'Exports of other lists, in CSV or JSON. A business needs a licence for them.',
  },
  peps: {
    ...EXPORTS,
    hint: "OpenSanctions' exports, in CSV or JSON. A match opens a review, and holds no money.",
  },
};

function Age({ checkedAt, isRequired }: List) {
  const now = useNow();
  if (checkedAt === null)
    return isRequired ? (
      <StatusChip label="Needed" tone="bad" />
    ) : (
      <StatusChip label="Not loaded" tone="ended" />
    );
  const ageMs = now - Date.parse(checkedAt);
  return ageMs > STALE_AFTER_MS ? (
    <StatusChip label={`Stale: ${describeSpan(ageMs)} old`} tone="bad" />
  ) : (
    <StatusChip label={`${describeSpan(ageMs)} old`} tone="good" />
  );
}

const downloadForm = setListDownload.body.extend({
  urls: z.array(orBlank(listAddress)).transform((urls) => urls.filter((url) => url !== null)),
});

function Downloads({ list, source }: { list: List; source: Published }) {
  const now = useCommand(downloadListNow);
  const { labels } = FILES[source];
  const urls = list.urls.length > 0 ? list.urls : list.publisherUrls;
  return (
    <>
      <FormAction
        label="Schedule"
        title={`Download the ${LIST_NAMES[source]} list`}
        done="Saved"
        schema={downloadForm}
        defaults={{ urls: labels.map((_, at) => urls[at] ?? ''), everyHours: list.everyHours }}
        endpoint={setListDownload}
        input={(body) => ({ params: { source }, body: { ...body, expectedVersion: list.downloadVersion } })}
      >
        {labels.map((label, at) => (
          <TextInput key={label} name={`urls.${at}`} label={`Address of ${label}`} />
        ))}
        <WholeNumberInput
          name="everyHours"
          label="Hours between downloads"
          helperText="Saving starts the downloads. Empty the addresses to stop them."
        />
      </FormAction>
      {list.urls.length > 0 && (
        <Button
          loading={now.pending}
          onClick={() => now.run({ params: { source } }, 'The download will start in a few seconds')}
        >
          Download now
        </Button>
      )}
    </>
  );
}

export function ListCard({ list, source }: { list: List; source: Published }) {
  const [format, may] = [useFormat(), useMay()];
  const upload = useCommand(uploadList);
  const [files, setFiles] = useState<File[]>([]);
  const confirmable = Number(/(\d+) entries\.$/.exec(upload.problem?.detail ?? '')?.[1]);
  const load = (chosen: File[], confirmEntries?: number) => {
    setFiles(chosen);
    return upload.run(
      { params: { source }, query: { confirmEntries }, files: chosen },
      `The ${LIST_NAMES[source]} list is up to date`,
    );
  };
  return (
    <Panel title={LIST_NAMES[source]} action={<Age {...list} />}>
      <Stack spacing={1}>
        <Facts>
          <Fact label="In force">
            {list.loadedAt && `Version ${list.version}, ${format.moment(list.loadedAt)}`}
          </Fact>
          <Fact label="Holds">
            {list.counts &&
              `${list.counts.entries.toLocaleString('en-AU')} entries, ${list.counts.names.toLocaleString('en-AU')} names`}
          </Fact>
          <Fact label="Published">{list.publishedOn && format.date(list.publishedOn)}</Fact>
          <Fact label="Downloads">{list.urls.length > 0 ? `Every ${list.everyHours} hours` : 'Off'}</Fact>
        </Facts>
        {list.lastError && <Alert severity="error">The last download was not loaded. {list.lastError}</Alert>}
        {list.oddRowCount > 0 && <OddRows list={list} />}
        <CommandFeedback command={upload} />
        {confirmable > 0 && (
          <Button color="error" variant="outlined" onClick={() => load(files, confirmable)}>
            Confirm {confirmable} entries, and load it
          </Button>
        )}
        <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
          {may(uploadList.access) && (
            <UploadButton
              accept={FILES[source].accept}
              multiple={FILES[source].labels.length > 1}
              inputLabel={`Upload ${LIST_NAMES[source]}`}
              pending={upload.pending}
              onFiles={load}
            >
              Upload
            </UploadButton>
          )}
          {may(setListDownload.access) && <Downloads list={list} source={source} />}
        </Stack>
        <Typography variant="body2" color="textSecondary">
          {FILES[source].hint}
        </Typography>
      </Stack>
    </Panel>
  );
}
