import { Suspense } from 'react';
import { Navigate, Route, Routes, useLocation } from 'react-router-dom';
import { SignIn } from '#console/features/identity/SignIn';
import { ScreensContext, type AppDefinition, type Screen } from '#console/platform/app-definition';
import { useAppState, useMay, useTenant } from '#console/platform/hooks/context';
import { ScreenBoundary } from '#console/ui/LoadFailure';
import { useUiText } from '#console/ui/messages';
import { Empty, Loading, NotFound } from '#console/ui/States';

function Private({ shell: Shell }: Pick<AppDefinition, 'shell'>) {
  const { pathname, search } = useLocation();
  const isSignedIn = useAppState((state) => state.session.profile !== null);
  return isSignedIn ? <Shell /> : <Navigate to="/login" replace state={{ target: pathname + search }} />;
}

function Guarded({ screen: { access, demoOnly, component: Component } }: { screen: Screen }) {
  const t = useUiText();
  const may = useMay();
  const { pathname } = useLocation();
  if (!useTenant().simulated && demoOnly) return <NotFound />;
  if (!may(access)) return <Empty title={t('noPermission')}>{t('noPermissionHint')}</Empty>;
  return (
    <ScreenBoundary key={pathname}>
      <Suspense fallback={<Loading />}>
        <Component />
      </Suspense>
    </ScreenBoundary>
  );
}

export function AppRoutes({ app }: { app: AppDefinition }) {
  return (
    <ScreensContext value={app.screens}>
      <Routes>
        <Route path="/login" element={<SignIn />} />
        <Route element={<Private shell={app.shell} />}>
          <Route index element={<Navigate to="/dashboard" replace />} />
          {app.screens.map((screen) => (
            <Route key={screen.path} path={screen.path} element={<Guarded screen={screen} />} />
          ))}
          <Route path="*" element={<NotFound />} />
        </Route>
      </Routes>
    </ScreensContext>
  );
}
