import {
  Alert,
  Box,
  Button,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  TextField,
} from '@mui/material';
import { useState, type SubmitEvent } from 'react';
import type { BatchEdit, PreviewRow } from '#shared/modules/transfers/batches/contract';
import { BATCH_FIELDS } from '#shared/modules/transfers/batches/fields';
import { useUiText } from '#console/ui/messages';
import { useBatchText } from './messages';

interface RowEditorProps {
  readonly row: PreviewRow;
  readonly edited: BatchEdit | undefined;
  /** With no edit, the row is left out. */
  readonly onSave: (edit?: BatchEdit) => void;
  readonly onClose: () => void;
}

export function RowEditor({ row, edited, onSave, onClose }: RowEditorProps) {
  const [t, ui] = [useBatchText(), useUiText()];
  const written = { ...row.values, ...row.cells, ...edited };
  const [values, setValues] = useState(written);

  /** A cell that is right and untouched stays as it was uploaded. */
  function save(event: SubmitEvent) {
    event.preventDefault();
    const given = BATCH_FIELDS.filter(
      (field) =>
        row.misaligned !== null || values[field] !== written[field] || row.invalidFields.includes(field),
    );
    onSave(Object.fromEntries(given.map((field) => [field, values[field]])));
  }

  return (
    <Dialog
      open
      onClose={onClose}
      fullWidth
      aria-labelledby="row-editor"
      slotProps={{ paper: { sx: { maxWidth: 648, m: 2, width: '100%' } } }}
    >
      <form onSubmit={save}>
        <DialogTitle id="row-editor">{t('row', { line: row.line })}</DialogTitle>
        <DialogContent>
          {row.errors.length > 0 && (
            <Alert severity="error" sx={{ mb: 1 }}>
              {row.errors.map((error) => (
                <div key={error}>{error}</div>
              ))}
            </Alert>
          )}
          {row.misaligned && (
            <Alert severity="info" sx={{ mb: 1 }}>
              {t('misaligned', { text: row.misaligned })}
            </Alert>
          )}
          <Box
            sx={{
              display: 'grid',
              gap: 2,
              pt: 1,
              gridTemplateColumns: 'repeat(auto-fill, minmax(180px, 1fr))',
            }}
          >
            {BATCH_FIELDS.map((field) => (
              <TextField
                key={field}
                size="small"
                label={t(field)}
                value={values[field]}
                error={row.invalidFields.includes(field)}
                slotProps={{ htmlInput: { maxLength: 300 } }}
                autoFocus={field === row.invalidFields[0]}
                onChange={({ target }) => setValues({ ...values, [field]: target.value })}
              />
            ))}
          </Box>
        </DialogContent>
        <DialogActions sx={{ px: 3, pb: 2, flexWrap: 'wrap' }}>
          <Button color="error" onClick={() => onSave()} sx={{ mr: 'auto' }}>
            {t('remove')}
          </Button>
          <Button color="inherit" onClick={onClose}>
            {ui('close')}
          </Button>
          <Button type="submit" variant="contained">
            {t('save')}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
