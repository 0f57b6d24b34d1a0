import { Alert, Button } from '@mui/material';
import { Component, type ReactNode } from 'react';
import { useAppState } from '#console/platform/hooks/context';
import { useUiText } from './messages';

export function LoadFailure() {
  const t = useUiText();
  const email = useAppState((state) => state.session.tenant?.supportEmail);
  return (
    <Alert
      severity="warning"
      sx={{ m: 2 }}
      action={
        <Button color="inherit" onClick={() => window.location.reload()}>
          {t('refresh')}
        </Button>
      }
    >
      {t('loadFailed')} {email && t('contact', { email })}
    </Alert>
  );
}

/** Catches a screen that fails to load or to draw, and leaves the rest of the app standing. */
export class ScreenBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    return this.state.failed ? <LoadFailure /> : this.props.children;
  }
}
