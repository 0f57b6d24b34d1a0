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
import type { PreviewRow } from '#shared/batches/contract';
import { BATCH_FIELDS } from '#shared/batches/fields';
import { useUiText } from '#console/ui/messages';
import { useBatchText } from './messages';

interface RowEditorProps {
  readonly row: PreviewRow;
  /** With no values, the row is left out. */
  readonly onSave: (values?: PreviewRow['values']) => void;
  readonly onClose: () => void;
}

export function RowEditor({ row, onSave, onClose }: RowEditorProps) {
  const [t, ui] = [useBatchText(), useUiText()];
  const [values, setValues] = useState(row.values);

  function save(event: SubmitEvent) {
    event.preventDefault();
    onSave(values);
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
