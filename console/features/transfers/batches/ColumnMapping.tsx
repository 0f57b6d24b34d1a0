import { Box, Button, MenuItem, TextField } from '@mui/material';
import { useState } from 'react';
import type { PreviewRow } from '#shared/modules/transfers/batches/contract';
import {
  BATCH_COLUMN_KEYS,
  REQUIRED_BATCH_FIELDS,
  type BatchColumn,
} from '#shared/modules/transfers/batches/fields';
import { Panel } from '#console/ui/Page';
import { useBatchText } from './messages';

type Mapping = Partial<Record<BatchColumn, number>>;

export function ColumnMapping({
  columns,
  mapping,
  rows,
  onChange,
}: {
  columns: readonly string[];
  mapping: Mapping;
  rows: readonly PreviewRow[];
  onChange: (columns: string[]) => void;
}) {
  const t = useBatchText();
  // The country, currency and account can come from other columns.
  const missing: BatchColumn[] = REQUIRED_BATCH_FIELDS.filter(
    (field) => mapping[field] === undefined && rows.every(({ values }) => !values[field]),
  );
  const hasUnused = columns.some((name, index) => name !== '' && !Object.values(mapping).includes(index));
  const [isOpen, setOpen] = useState(missing.length > 0 || hasUnused);
  if (!isOpen)
    return (
      <Button onClick={() => setOpen(true)} sx={{ alignSelf: 'flex-start' }}>
        {t('changeColumns')}
      </Button>
    );

  function choose(field: BatchColumn, column: string) {
    const chosen = Object.entries<number | string>({ ...mapping, [field]: column }).filter(
      ([, index]) => index !== '',
    );
    onChange(chosen.map(([name, index]) => `${name}:${index}`));
  }

  return (
    <Panel title={t('columns')}>
      <Box sx={{ display: 'grid', gap: 2, gridTemplateColumns: 'repeat(auto-fill, minmax(170px, 1fr))' }}>
        {BATCH_COLUMN_KEYS.map((field) => (
          <TextField
            key={field}
            select
            size="small"
            label={t(field)}
            value={String(mapping[field] ?? '')}
            error={missing.includes(field)}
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
