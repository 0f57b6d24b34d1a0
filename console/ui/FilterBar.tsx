import Search from '@mui/icons-material/Search';
import { Chip, InputAdornment, MenuItem, Stack, TextField, Typography } from '@mui/material';
import { useEffect, useEffectEvent, useState } from 'react';
import type { UrlFilter } from '#console/platform/hooks/use-url-filter';
import { RangeFilters } from './RangeFilters';
import { useUiText } from './messages';

const SEARCH_AFTER_MS = 300;

interface FilterBarProps<Status extends string> {
  readonly url: UrlFilter<Status>;
  readonly labelOf?: (status: Status) => string;
  /** Offers dates and amounts too. The list must then pass `url.ranges` to its feed. */
  readonly ranged?: true | 'withValueDate';
}

export function FilterBar<Status extends string>({ url, labelOf = String, ranged }: FilterBarProps<Status>) {
  const t = useUiText();
  const { search = '', status = [] } = url.filter;
  const [typed, setTyped] = useState(search);
  const apply = useEffectEvent(() => typed.trim() !== search && url.setSearch(typed.trim()));

  useEffect(() => {
    const timer = setTimeout(() => apply(), SEARCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <Stack direction="row" role="search" sx={{ gap: 1, flexWrap: 'wrap', alignItems: 'center' }}>
      <TextField
        size="small"
        type="search"
        placeholder={t('search')}
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        sx={{ flex: '1 1 150px', maxWidth: 260, width: 'auto' }}
        slotProps={{
          htmlInput: { 'aria-label': t('search'), maxLength: 100 },
          input: {
            startAdornment: (
              <InputAdornment position="start">
                <Search fontSize="small" />
              </InputAdornment>
            ),
          },
        }}
      />
      {url.statuses.length > 0 && (
        <TextField
          select
          size="small"
          value={status}
          onChange={(event) => url.setStatus(event.target.value as unknown as Status[])}
          sx={{ width: 120 }}
          slotProps={{
            select: {
              multiple: true,
              displayEmpty: true,
              renderValue: () => t('status'),
              SelectDisplayProps: { 'aria-label': t('status') },
            },
          }}
        >
          {url.statuses.map((each) => (
            <MenuItem key={each} value={each}>
              {labelOf(each)}
            </MenuItem>
          ))}
        </TextField>
      )}
      {ranged && (
        <RangeFilters
          ranges={url.ranges}
          onChange={url.setRanges}
          hasValueDate={ranged === 'withValueDate'}
        />
      )}
      {status.map((each) => (
        <Chip
          key={each}
          size="small"
          label={labelOf(each)}
          onDelete={() => url.setStatus(status.filter((other) => other !== each))}
        />
      ))}
      {status.length === 0 && !search && !(ranged && Object.values(url.ranges).some(Boolean)) && (
        <Typography variant="body2" color="textSecondary">
          {t('noFilters')}
        </Typography>
      )}
    </Stack>
  );
}
