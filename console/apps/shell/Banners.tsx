import { Alert } from '@mui/material';
import { useAppState, useTenant } from '#console/platform/hooks/context';
import { StatusChip } from '#console/ui/StatusChip';
import { useShellText } from './messages';

export function ConnectionBanner() {
  const t = useShellText();
  const isLost = useAppState((state) => state.live.connection === 'lost');
  return isLost ? (
    <Alert severity="warning" square>
      {t('reconnecting')}
    </Alert>
  ) : null;
}

export function SimulatedLabel() {
  const t = useShellText();
  return useTenant().simulated ? <StatusChip tone="attention" label={t('simulated')} /> : null;
}
