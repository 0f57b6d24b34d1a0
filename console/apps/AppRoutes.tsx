import { Suspense } from 'react';
import { Navigate, Route, Routes, useLocation } from 'react-router-dom';
import { SignIn } from '#console/features/parties/identity/SignIn';
import {
  isApplicant,
  ScreensContext,
  type AppDefinition,
  type Screen,
} from '#console/platform/app-definition';
import { APP_OF_CATEGORY } from '#console/platform/app-name';
import { useAppState, useMay, useProfile, useServices, useTenant } from '#console/platform/hooks/context';
import { ScreenBoundary } from '#console/ui/LoadFailure';
import { useUiText } from '#console/ui/messages';
import { Empty, Loading, NotFound } from '#console/ui/States';
import { Reads } from '#console/ui/Reads';
import { ReadNotices } from '#console/ui/Reads';

function Private({ app: { shell: Shell, enrolment } }: { app: AppDefinition }) {
  const { pathname, search, hash } = useLocation();
  const { app } = useServices();
  const { profile, endedBy } = useAppState((state) => state.session);
  // Whoever signs in after a deliberate sign-out starts from the top.
  const state = endedBy === 'asked' ? null : { target: pathname + search + hash };
  if (!profile) return <Navigate to="/login" replace state={state} />;
  // The page is on its way to the user's own app.
  if (APP_OF_CATEGORY[profile.role.category] !== app) return null;
  if (profile.mustEnrol && enrolment) return <OnDemand screen={{ component: enrolment }} />;
  if (!profile.emailVerified && pathname !== '/verify-email') return <Navigate to="/verify-email" replace />;
  return <Shell />;
}

function OnDemand({ screen: { component: Component } }: { screen: Pick<Screen, 'component'> }) {
  return (
    <ScreenBoundary key={useLocation().pathname}>
      <ReadNotices gapBelow={2} />
      <Suspense fallback={<Loading />}>
        <Component />
      </Suspense>
    </ScreenBoundary>
  );
}

function Guarded({ screen }: { screen: Screen }) {
  const t = useUiText();
  const [may, profile] = [useMay(), useProfile()];
  if (!useTenant().simulated && screen.demoOnly) return <NotFound />;
  if (may(screen.access)) return <OnDemand screen={screen} />;
  return isApplicant(profile) ? (
    <Navigate to="/welcome" replace />
  ) : (
    <Empty title={t('noPermission')}>{t('noPermissionHint')}</Empty>
  );
}

export function AppRoutes({ app }: { app: AppDefinition }) {
  const open = app.screens.filter((screen) => screen.access === 'public');
  const guarded = app.screens.filter((screen) => screen.access !== 'public');
  return (
    <ScreensContext value={app.screens}>
      <Reads>
        <Routes>
          <Route
            path="/login"
            element={
              <>
                <ReadNotices />
                <SignIn />
              </>
            }
          />
          {open.map((screen) => (
            <Route key={screen.path} path={screen.path} element={<OnDemand screen={screen} />} />
          ))}
          <Route element={<Private app={app} />}>
            <Route index element={<Navigate to="/dashboard" replace />} />
            {guarded.map((screen) => (
              <Route
                key={screen.path}
                path={screen.path}
                element={<Guarded key={screen.path} screen={screen} />}
              />
            ))}
            <Route path="*" element={<NotFound />} />
          </Route>
        </Routes>
      </Reads>
    </ScreensContext>
  );
}
