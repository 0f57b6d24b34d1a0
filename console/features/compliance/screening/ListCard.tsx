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

type List = RowOf<typeof listsFeed>;
export type Published = Exclude<ListSource, 'watchlist'>;

const STALE_AFTER_MS = 7 * DAY_MS;

const FILES: Record<Published, { accept: string; hint: string; labels: string[] }> = {
  ofac: {
    accept: '.csv',
    hint: 'SDN.CSV and ALT.CSV together, and ADD.CSV if you have it.',
    labels: ['SDN.CSV', 'ALT.CSV', 'ADD.CSV (optional)'],
  },
  un: { accept: '.xml', hint: 'The consolidated list in XML.', labels: ['the XML file'] },
  dfat: { accept: '.xlsx,.csv', hint: 'The consolidated list in XLSX.', labels: ['the XLSX file'] },
};

function Age({ checkedAt }: Pick<List, 'checkedAt'>) {
  const now = useNow();
  if (checkedAt === null) return <StatusChip label="Not loaded" tone="attention" />;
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
  return (
    <>
      <FormAction
        label="Schedule"
        title={`Download the ${LIST_NAMES[source]} list`}
        done="Saved"
        schema={downloadForm}
        defaults={{ urls: labels.map((_, at) => list.urls[at] ?? ''), everyHours: list.everyHours }}
        endpoint={setListDownload}
        input={(body) => ({ params: { source }, body: { ...body, expectedVersion: list.downloadVersion } })}
      >
        {labels.map((label, at) => (
          <TextInput key={label} name={`urls.${at}`} label={`Address of ${label}`} />
        ))}
        <WholeNumberInput
          name="everyHours"
          label="Hours between downloads"
          helperText="Leave the addresses empty to stop downloading."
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
    <Panel title={LIST_NAMES[source]} action={<Age checkedAt={list.checkedAt} />}>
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
          <Fact label="Downloads">
            {list.urls.length > 0 ? `Every ${list.everyHours} hours` : 'Not set up'}
          </Fact>
        </Facts>
        {list.lastError && <Alert severity="error">The last download was not loaded. {list.lastError}</Alert>}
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
              multiple={source === 'ofac'}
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
