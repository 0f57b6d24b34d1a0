import { Alert, CssBaseline, LinearProgress, Snackbar, ThemeProvider } from '@mui/material';
import { lazy, Suspense, useMemo } from 'react';
import { useDispatch } from 'react-redux';
import { BrowserRouter } from 'react-router-dom';
import type { AppDefinition } from '#console/platform/app-definition';
import { APP_PATHS } from '#console/platform/app-name';
import { useAppState, useServices } from '#console/platform/hooks/context';
import { toastHidden } from '#console/platform/state/display';
import { LoadFailure, ScreenBoundary } from '#console/ui/LoadFailure';
import { useUiText } from '#console/ui/messages';
import { PLAIN_COLOURS, themeFor } from '#console/ui/theme';
import { AppRoutes } from './AppRoutes';
import { UnavailableBanner } from './shell/Banners';

function routesOf(load: () => Promise<{ app: AppDefinition }>) {
  return lazy(() => load().then(({ app }) => ({ default: () => <AppRoutes app={app} /> })));
}

const ROUTES = {
  business: routesOf(() => import('./business/app')),
  individual: routesOf(() => import('./individual/app')),
  staff: routesOf(() => import('./staff/app')),
};

const TOAST_MS = 3000;

function Toasts() {
  const dispatch = useDispatch();
  const toast = useAppState((state) => state.display.toast);
  if (!toast) return null;
  return (
    <Snackbar
      key={toast.text}
      open
      autoHideDuration={TOAST_MS}
      disableWindowBlurListener
      anchorOrigin={{ vertical: 'top', horizontal: 'center' }}
      onClose={(_, reason) => reason === 'clickaway' || dispatch(toastHidden())}
      sx={{ pointerEvents: 'none' }}
    >
      <Alert variant="filled" severity={toast.tone}>
        {toast.text}
      </Alert>
    </Snackbar>
  );
}

export function App() {
  const { app } = useServices();
  const { status, tenant } = useAppState((state) => state.session);
  const staffTheme = useAppState((state) => state.display.preferences.staffTheme);

  const theme = useMemo(
    () => themeFor(tenant ?? PLAIN_COLOURS, app === 'staff' ? staffTheme : 'light', app === 'staff'),
    [tenant, app, staffTheme],
  );
  const progress = <LinearProgress aria-label={useUiText()('loading')} />;
  const Routes = ROUTES[app];

  return (
    <ThemeProvider theme={theme}>
      <CssBaseline />
      {tenant?.logo && <link rel="icon" href={tenant.logo} />}
      <ScreenBoundary>
        {status === 'unreachable' && <LoadFailure />}
        {status === 'unavailable' && <UnavailableBanner />}
        {status === 'loading' && progress}
        <BrowserRouter basename={APP_PATHS[app]}>
          <Suspense fallback={progress}>{status === 'ready' && <Routes />}</Suspense>
        </BrowserRouter>
      </ScreenBoundary>
      <Toasts />
    </ThemeProvider>
  );
}
