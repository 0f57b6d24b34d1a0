import Cancel from '@mui/icons-material/Cancel';
import CheckCircle from '@mui/icons-material/CheckCircle';
import RadioButtonUnchecked from '@mui/icons-material/RadioButtonUnchecked';
import { Box, Typography } from '@mui/material';
import { useFormat } from '#console/platform/hooks/use-format';
import { useUiText } from './messages';
import { Panel } from './Page';

interface TimelineProps<Step extends string> {
  readonly entries: readonly { step: Step; at: string; by: string | null; note: string | null }[];
  readonly labelOf: (step: Step) => string;
  /** Steps that went badly. */
  readonly setbacks?: readonly Step[];
  /** The labels of what is still expected to happen. */
  readonly ahead?: readonly string[];
}

const ITEM = {
  display: 'grid',
  gridTemplateColumns: '22px 1fr',
  columnGap: 1.5,
  position: 'relative',
  '&:not(:last-of-type)': { pb: 2 },
  '&:not(:last-of-type)::before': {
    content: '""',
    position: 'absolute',
    left: 10,
    top: 24,
    bottom: 2,
    borderLeft: 2,
    borderColor: 'divider',
  },
  '& > svg': { fontSize: 22 },
} as const;

export function Timeline<Step extends string>({
  entries,
  labelOf,
  setbacks = [],
  ahead = [],
}: TimelineProps<Step>) {
  const t = useUiText();
  const format = useFormat();
  return (
    <Panel title={t('timeline')}>
      <Box component="ol" aria-live="polite" sx={{ m: 0, p: 0, listStyle: 'none' }}>
        {entries.map(({ step, at, by, note }, index) => (
          <Box component="li" key={index} sx={ITEM}>
            {setbacks.includes(step) ? (
              <Cancel color="error" />
            ) : (
              <CheckCircle color="success" titleAccess={t('stepDone')} />
            )}
            <div>
              <Typography sx={{ fontWeight: 600 }}>{labelOf(step)}</Typography>
              <Typography variant="body2" color="textSecondary">
                {[format.shortMoment(at), by].filter(Boolean).join(' · ')}
              </Typography>
              {note && (
                <Typography variant="body2" sx={{ overflowWrap: 'anywhere' }}>
                  {note}
                </Typography>
              )}
            </div>
          </Box>
        ))}
        {ahead.map((label) => (
          <Box component="li" key={label} sx={ITEM}>
            <RadioButtonUnchecked color="disabled" titleAccess={t('stepNext')} />
            <Typography color="textSecondary">{label}</Typography>
          </Box>
        ))}
      </Box>
    </Panel>
  );
}
