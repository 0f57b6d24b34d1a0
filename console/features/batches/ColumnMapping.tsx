import { Box, Button, MenuItem, TextField } from '@mui/material';
import { useState } from 'react';
import { BATCH_FIELDS, REQUIRED_BATCH_FIELDS, type BatchField } from '#shared/batches/fields';
import { Panel } from '#console/ui/Page';
import { useBatchText } from './messages';

type Mapping = Partial<Record<BatchField, number>>;

export function ColumnMapping({
  columns,
  mapping,
  onChange,
}: {
  columns: readonly string[];
  mapping: Mapping;
  onChange: (columns: string[]) => void;
}) {
  const t = useBatchText();
  const isIncomplete = REQUIRED_BATCH_FIELDS.some((field) => mapping[field] === undefined);
  const hasUnused = columns.some((name, index) => name !== '' && !Object.values(mapping).includes(index));
  const [isOpen, setOpen] = useState(isIncomplete || hasUnused);
  if (!isOpen)
    return (
      <Button onClick={() => setOpen(true)} sx={{ alignSelf: 'flex-start' }}>
        {t('changeColumns')}
      </Button>
    );

  function choose(field: BatchField, column: string) {
    const chosen = Object.entries<number | string>({ ...mapping, [field]: column }).filter(
      ([, index]) => index !== '',
    );
    onChange(chosen.map(([name, index]) => `${name}:${index}`));
  }

  return (
    <Panel title={t('columns')}>
      <Box sx={{ display: 'grid', gap: 2, gridTemplateColumns: 'repeat(auto-fill, minmax(170px, 1fr))' }}>
        {BATCH_FIELDS.map((field) => (
          <TextField
            key={field}
            select
            size="small"
            label={t(field)}
            value={String(mapping[field] ?? '')}
            error={mapping[field] === undefined && REQUIRED_BATCH_FIELDS.includes(field)}
            onChange={({ target }) => choose(field, target.value)}
            slotProps={{ select: { displayEmpty: true }, inputLabel: { shrink: true } }}
          >
            <MenuItem value="">{t('noColumn')}</MenuItem>
            {columns.map((name, index) => (
              <MenuItem key={index} value={String(index)}>
                {name || index + 1}
              </MenuItem>
            ))}
          </TextField>
        ))}
      </Box>
    </Panel>
  );
}
