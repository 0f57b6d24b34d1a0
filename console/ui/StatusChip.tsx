import CancelOutlined from '@mui/icons-material/CancelOutlined';
import CheckCircleOutlined from '@mui/icons-material/CheckCircleOutlined';
import ErrorOutlineOutlined from '@mui/icons-material/ErrorOutlineOutlined';
import RemoveCircleOutlineOutlined from '@mui/icons-material/RemoveCircleOutlineOutlined';
import Schedule from '@mui/icons-material/Schedule';
import { Box } from '@mui/material';
import { alpha } from '@mui/material/styles';

/** Each tone has its own icon, so that colour is never the only signal. */
const TONES = {
  progress: { icon: Schedule, colour: 'info' },
  attention: { icon: ErrorOutlineOutlined, colour: 'warning' },
  good: { icon: CheckCircleOutlined, colour: 'success' },
  bad: { icon: CancelOutlined, colour: 'error' },
  ended: { icon: RemoveCircleOutlineOutlined, colour: undefined },
} as const;

export type Tone = keyof typeof TONES;

export function StatusChip({ label, tone }: { label: string; tone: Tone }) {
  const { icon: Icon, colour } = TONES[tone];
  return (
    <Box
      component="span"
      sx={({ palette }) => {
        const color = colour ? palette[colour].main : palette.text.secondary;
        const box = {
          display: 'inline-flex',
          alignItems: 'center',
          verticalAlign: 'middle',
          gap: 0.5,
          pl: 0.5,
          pr: 1,
          borderRadius: 99,
        };
        return {
          ...box,
          color,
          bgcolor: alpha(color, 0.09),
          fontSize: '0.75rem',
          fontWeight: 600,
          lineHeight: '22px',
          whiteSpace: 'nowrap',
        };
      }}
    >
      <Icon sx={{ fontSize: 15 }} />
      {label}
    </Box>
  );
}
