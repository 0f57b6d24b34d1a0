import { Alert, Button, LinearProgress, Typography } from '@mui/material';
import type { QuoteState } from '#console/platform/state/quote';
import { Loading, ProblemAlert } from '#console/ui/States';
import { usePricingText } from './messages';

/** Where a quote stands: on its way, refused, firm for so long, or expired. */
export function QuoteCountdown({ state, onRequote }: { state: QuoteState; onRequote: () => void }) {
  const t = usePricingText();
  switch (state.status) {
    case 'none':
      return null;
    case 'requested':
      return <Loading rows={3} />;
    case 'refused':
      return <ProblemAlert problem={state.problem} />;
    case 'expired':
      return (
        <Alert
          severity="warning"
          action={
            <Button color="inherit" size="small" onClick={onRequote}>
              {t('requote')}
            </Button>
          }
        >
          {t('expired')}
        </Alert>
      );
    case 'firm': {
      const label = t('firmFor', { seconds: state.secondsLeft });
      return (
        <div>
          <Typography role="timer" variant="body2" sx={{ fontWeight: 600, mb: 0.75 }}>
            {label}
          </Typography>
          <LinearProgress
            aria-label={label}
            variant="determinate"
            color={state.secondsLeft > 5 ? 'primary' : 'warning'}
            value={(100 * state.secondsLeft) / state.secondsInAll}
            sx={{ height: 6, borderRadius: 3 }}
          />
        </div>
      );
    }
  }
}
