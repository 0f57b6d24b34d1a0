import { Alert, Button } from '@mui/material';
import { APP_PATHS } from '#console/platform/app-name';
import { useAppState, useServices, useTenant } from '#console/platform/hooks/context';
import { useUiText } from '#console/ui/messages';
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

/** The gateway answered, but with a failure. There is no router yet, so these are plain links. */
export function UnavailableBanner() {
  const [t, ui] = [useShellText(), useUiText()];
  const { app, page } = useServices();
  const isOnTheWayIn = /\/(register|forgot-password|forgetPassword)$/.test(window.location.pathname);
  const action = (
    <>
      <Button color="inherit" onClick={() => page.reload()}>
        {ui('refresh')}
      </Button>
      {isOnTheWayIn && (
        <Button color="inherit" href={`${APP_PATHS[app]}/login`}>
          {t('signIn')}
        </Button>
      )}
      <Button color="inherit" href="/contact-us">
        {t('contactUs')}
      </Button>
    </>
  );
  return (
    <Alert severity="warning" sx={{ m: 2, flexWrap: 'wrap' }} action={action}>
      {t('unavailable')}
    </Alert>
  );
}

export function SimulatedLabel() {
  const t = useShellText();
  return useTenant().simulated ? <StatusChip tone="attention" label={t('simulated')} /> : null;
}
