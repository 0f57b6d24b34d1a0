import EditOutlined from '@mui/icons-material/EditOutlined';
import UploadFile from '@mui/icons-material/UploadFile';
import {
  Alert,
  Button,
  Checkbox,
  FormControlLabel,
  IconButton,
  LinearProgress,
  Stack,
  Typography,
} from '@mui/material';
import { useRef, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { previewBatch, submitBatch, type BatchReading, type PreviewRow } from '#shared/batches/contract';
import type { ReplyOf } from '#shared/contract/endpoint';
import { usePathTo } from '#console/platform/app-definition';
import { useIsLive } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { CommandFeedback } from '#console/ui/form/Form';
import { useUiText } from '#console/ui/messages';
import { Columns, Page, Panel } from '#console/ui/Page';
import { Empty } from '#console/ui/States';
import { downloadTemplate, fileOf } from './batch-file';
import { BatchFunding, BatchTotals, useFunding } from './BatchFunding';
import { BatchRows } from './BatchRows';
import { ColumnMapping } from './ColumnMapping';
import { useBatchText } from './messages';
import { RowEditor } from './RowEditor';

/** A file, how it is to be read, and what the server made of it. */
interface Draft {
  readonly file: File;
  readonly reading: BatchReading;
  readonly preview: ReplyOf<typeof previewBatch>;
}

function Confirm({ draft: { file, reading, preview }, isReady }: { draft: Draft; isReady: boolean }) {
  const [t, navigate, pathTo, isLive] = [useBatchText(), useNavigate(), usePathTo(), useIsLive()];
  const submit = useCommand(submitBatch);
  const funding = useFunding(preview.totals, !preview.needsApproval);
  const [allowRepeat, setAllowRepeat] = useState(false);
  const mayGo = isLive && isReady && funding.isCovered && (allowRepeat || !preview.repeats);

  async function send() {
    const batch = await submit.run({
      files: [file],
      query: { ...reading, quoteIds: funding.quoteIds, allowRepeat: String(allowRepeat) },
    });
    if (batch) await navigate(pathTo('batch', batch.id));
  }

  return (
    <Panel title={t('totals')}>
      <Stack spacing={2}>
        <BatchTotals totals={preview.totals} />
        {preview.needsApproval && <Alert severity="info">{t('needsApproval')}</Alert>}
        {isReady && !submit.pending && <BatchFunding funding={funding} />}
        {preview.repeats && (
          <Alert severity="warning">
            {t('repeats', { reference: preview.repeats })}
            <FormControlLabel
              label={t('sendAgain')}
              control={<Checkbox checked={allowRepeat} onChange={(_, checked) => setAllowRepeat(checked)} />}
            />
          </Alert>
        )}
        <CommandFeedback command={submit} />
        <Button variant="contained" size="large" disabled={!mayGo} loading={submit.pending} onClick={send}>
          {t(preview.needsApproval ? 'sendForApproval' : 'confirm')}
        </Button>
      </Stack>
    </Panel>
  );
}

function Review({
  draft,
  isBusy,
  onChange,
}: {
  draft: Draft;
  isBusy: boolean;
  onChange: (file: File, reading: BatchReading) => void;
}) {
  const t = useBatchText();
  const { file, reading, preview } = draft;
  const [editing, setEditing] = useState<PreviewRow>();
  const faulty = preview.rows.filter((row) => row.errors.length > 0);

  function saveRow(values?: PreviewRow['values']) {
    const rows = preview.rows.flatMap((row) => (row !== editing ? row : values ? { ...row, values } : []));
    setEditing(undefined);
    onChange(fileOf(rows, file.name), { dateOrder: preview.dateOrder ?? undefined });
  }

  const orderButtons = (['dayFirst', 'monthFirst'] as const).map((dateOrder) => (
    <Button key={dateOrder} color="inherit" onClick={() => onChange(file, { ...reading, dateOrder })}>
      {t(dateOrder)}
    </Button>
  ));
  const editButton = (row: PreviewRow) => (
    <IconButton aria-label={t('edit', { line: row.line })} disabled={isBusy} onClick={() => setEditing(row)}>
      <EditOutlined fontSize="small" />
    </IconButton>
  );

  return (
    <>
      <ColumnMapping
        key={file.name}
        columns={preview.columns}
        mapping={preview.mapping}
        onChange={(columns) =>
          onChange(file, { ...reading, columns: columns.length > 0 ? columns : undefined })
        }
      />
      {preview.datesAmbiguous && (
        <Alert severity="warning">
          {t('datesAsk')} {orderButtons}
        </Alert>
      )}
      <Columns>
        <Panel
          title={t('rows', { rows: preview.rows.length })}
          action={
            preview.dateOrder && (
              <Typography variant="body2" color="textSecondary">
                {t(`read.${preview.dateOrder}`)}
              </Typography>
            )
          }
        >
          {faulty.length > 0 && (
            <Alert severity="error" sx={{ mb: 1 }}>
              {t('toFix', { rows: faulty.length })}
            </Alert>
          )}
          <BatchRows
            rows={[...faulty, ...preview.rows.filter((row) => row.errors.length === 0)]}
            actionOf={editButton}
          />
        </Panel>
        <Confirm draft={draft} isReady={faulty.length === 0 && !isBusy} />
      </Columns>
      {editing && <RowEditor row={editing} onSave={saveRow} onClose={() => setEditing(undefined)} />}
    </>
  );
}

export function UploadBatch() {
  const [t, ui] = [useBatchText(), useUiText()];
  const preview = useCommand(previewBatch);
  const picker = useRef<HTMLInputElement>(null);
  const [draft, setDraft] = useState<Draft>();

  async function read(file: File, reading: BatchReading) {
    const reply = await preview.run({ files: [file], query: reading });
    if (reply) setDraft({ file, reading, preview: reply });
  }

  async function choose(input: HTMLInputElement) {
    const chosen = input.files?.[0];
    if (!chosen) return;
    // A copy, so that what is paid is what was previewed even if the file is saved again meanwhile.
    const file = new File([await chosen.arrayBuffer()], chosen.name);
    input.value = '';
    setDraft(undefined);
    await read(file, {});
  }

  const actions = (
    <>
      <Button onClick={downloadTemplate}>{t('template')}</Button>
      <Button
        variant={draft ? 'outlined' : 'contained'}
        startIcon={<UploadFile />}
        onClick={() => picker.current?.click()}
      >
        {t(draft ? 'chooseAnother' : 'choose')}
      </Button>
      <input
        ref={picker}
        hidden
        type="file"
        accept=".csv,.tsv,.txt,.xlsx"
        onChange={({ target }) => choose(target)}
      />
    </>
  );

  return (
    <Page back title={t('upload')} subtitle={draft?.file.name} actions={actions}>
      {preview.pending && <LinearProgress aria-label={ui('loading')} />}
      <CommandFeedback command={preview} />
      {draft ? (
        <Review draft={draft} isBusy={preview.pending} onChange={read} />
      ) : (
        <Panel>
          <Empty>{t('chooseHint')}</Empty>
        </Panel>
      )}
    </Page>
  );
}
