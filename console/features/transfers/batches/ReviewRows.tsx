import EditOutlined from '@mui/icons-material/EditOutlined';
import { Alert, Button, Checkbox, FormControlLabel, IconButton, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import { isSetAside, type BatchEdit, type PreviewRow } from '#shared/modules/transfers/batches/contract';
import { Notice } from '#console/ui/Notice';
import { Panel } from '#console/ui/Page';
import { BatchRows } from './BatchRows';
import { useBatchText } from './messages';
import { RowEditor } from './RowEditor';
import type { Draft, Preview } from './use-draft';

const CONFIRMS = [
  { reason: 'hidden', list: 'confirmHidden' },
  { reason: 'repeat', list: 'confirmRepeats' },
  { reason: 'payeeCheck', list: 'confirmPayees' },
] as const;

const without = (lines: readonly number[], line: number) => lines.filter((each) => each !== line);
export const isFaulty = (row: PreviewRow) => row.errors.length > 0 && !isSetAside(row);

interface ReviewProps {
  readonly draft: Draft;
  readonly preview: Preview;
  readonly onChange: (changes: Partial<Draft>) => void;
}

function Choices({
  row: { line, leftOut },
  draft,
  onChange,
}: Omit<ReviewProps, 'preview'> & { row: PreviewRow }) {
  const t = useBatchText();
  if (draft.leaveOut.includes(line))
    return (
      <Button onClick={() => onChange({ leaveOut: without(draft.leaveOut, line) })}>
        {t('putBack', { line })}
      </Button>
    );
  return CONFIRMS.map(
    ({ reason, list }) =>
      (leftOut.includes(reason) || draft[list].includes(line)) && (
        <FormControlLabel
          key={reason}
          label={t(`confirm.${reason}`, { line })}
          sx={{ display: 'flex' }}
          control={
            <Checkbox
              size="small"
              checked={draft[list].includes(line)}
              onChange={(_, checked) =>
                onChange({ [list]: checked ? [...draft[list], line] : without(draft[list], line) })
              }
            />
          }
        />
      ),
  );
}

export function ReviewRows({ draft, preview, onChange }: ReviewProps) {
  const t = useBatchText();
  const [editing, setEditing] = useState<PreviewRow>();
  const faulty = preview.rows.filter(isFaulty).map(({ line }) => line);
  const confirmed = new Set(CONFIRMS.flatMap(({ list }) => draft[list]));
  const rankOf = (row: PreviewRow) => {
    if (isFaulty(row)) return 0;
    if (row.leftOut.includes('byHand')) return 3;
    return row.leftOut.length > 0 || confirmed.has(row.line) || row.changedDetails || row.isChangeWaiting
      ? 1
      : 2;
  };

  function save({ line }: PreviewRow, edit?: BatchEdit) {
    setEditing(undefined);
    if (!edit) return onChange({ leaveOut: [...draft.leaveOut, line] });
    // What was confirmed was the row as it stood.
    onChange({
      edits: { ...draft.edits, [line]: { ...draft.edits[line], ...edit } },
      confirmRepeats: without(draft.confirmRepeats, line),
      confirmPayees: without(draft.confirmPayees, line),
    });
  }

  const order = preview.dateOrder && (
    <Typography variant="body2" color="textSecondary">
      {t(`read.${preview.dateOrder}`)}
    </Typography>
  );
  return (
    <Panel title={t('rows', { rows: preview.rows.length })} action={order}>
      <Stack spacing={1} sx={{ mb: 1 }}>
        {faulty.length > 0 && (
          <Notice
            severity="error"
            action={
              <Button color="inherit" onClick={() => onChange({ leaveOut: [...draft.leaveOut, ...faulty] })}>
                {t('removeAll')}
              </Button>
            }
          >
            {t('toFix', { rows: faulty.length })}
          </Notice>
        )}
        {CONFIRMS.map(({ reason, list }) => {
          const lines = preview.rows.filter((row) => row.leftOut.includes(reason)).map(({ line }) => line);
          const all = lines.length > 1 && (
            <Button
              color="inherit"
              onClick={() => onChange({ [list]: [...new Set([...draft[list], ...lines])] })}
            >
              {t(`confirmAll.${reason}`)}
            </Button>
          );
          return (
            lines.length > 0 && (
              <Notice key={reason} severity="warning" action={all}>
                {reason === 'repeat' && preview.repeats && `${t('repeats', { reference: preview.repeats })} `}
                {t(`held.${reason}`, { rows: lines.length })}
              </Notice>
            )
          );
        })}
        {preview.beingChecked > 0 && (
          <Alert severity="info">{t('beingChecked', { rows: preview.beingChecked })}</Alert>
        )}
      </Stack>
      <BatchRows
        rows={preview.rows.toSorted((one, other) => rankOf(one) - rankOf(other))}
        choicesOf={(row) => <Choices row={row} draft={draft} onChange={onChange} />}
        actionOf={(row) =>
          !draft.leaveOut.includes(row.line) && (
            <IconButton aria-label={t('edit', { line: row.line })} onClick={() => setEditing(row)}>
              <EditOutlined fontSize="small" />
            </IconButton>
          )
        }
      />
      {editing && (
        <RowEditor
          row={editing}
          edited={draft.edits[editing.line]}
          onSave={(edit) => save(editing, edit)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Panel>
  );
}
