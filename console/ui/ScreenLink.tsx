import { Button, Link } from '@mui/material';
import { useContext, type ReactNode } from 'react';
import { Link as RouterLink } from 'react-router-dom';
import { usePathTo, useScreens, type ScreenName } from '#console/platform/app-definition';
import { useMay, VisitedTenant } from '#console/platform/hooks/context';

interface Destination {
  readonly to: ScreenName;
  readonly id?: string;
  readonly query?: Record<string, string>;
  readonly children: ReactNode;
}

/** Undefined when this app has no such screen, or the user may not open it. */
function usePath({ to, id, query }: Destination): string | undefined {
  const screen = useScreens().find(({ name }) => name === to);
  const [may, pathTo] = [useMay(), usePathTo()];
  // In another tenant, only a screen whose path names the tenant can show its records.
  const isInReach = !useContext(VisitedTenant) || screen?.path.includes(':tenantId');
  return screen && isInReach && may(screen.access)
    ? pathTo(to, id) + (query ? `?${new URLSearchParams(query).toString()}` : '')
    : undefined;
}

/** Plain text for a user who cannot follow it. */
export function ScreenLink(props: Destination) {
  const path = usePath(props);
  return path ? (
    <Link component={RouterLink} to={path}>
      {props.children}
    </Link>
  ) : (
    props.children
  );
}

/** Absent for a user who cannot follow it. */
export function ScreenButton({
  variant = 'outlined',
  ...props
}: Destination & { variant?: 'contained' | 'outlined' | 'text' }) {
  const path = usePath(props);
  return path ? (
    <Button component={RouterLink} to={path} variant={variant}>
      {props.children}
    </Button>
  ) : null;
}
