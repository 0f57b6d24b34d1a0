import { Button, Link, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { Link as RouterLink, useLocation } from 'react-router-dom';
import { useServices, useTenant } from '#console/platform/hooks/context';
import type { CommandStatus } from '#console/platform/hooks/use-command';
import { Brand } from '#console/ui/Brand';
import { CommandFeedback } from '#console/ui/form/Form';
import { Columns, Panel } from '#console/ui/Page';
import { Legal } from '../tenants/Legal';
import { LanguageSwitch } from './LanguageSwitch';

/** The frame of a page that needs no sign-in. */
export function PublicPage({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) {
  const tenant = useTenant();
  const panel = (
    <Panel sx={{ p: 3 }}>
      <Stack spacing={2}>
        <Typography variant="h1">{title}</Typography>
        {children}
      </Stack>
    </Panel>
  );
  return (
    <Stack
      component="main"
      spacing={3}
      sx={{ maxWidth: aside ? 1060 : 480, mx: 'auto', p: 2, pt: { sm: '8vh' } }}
    >
      <title>{`${title} · ${tenant.name}`}</title>
      <Stack direction="row" sx={{ justifyContent: 'space-between' }}>
        <Brand />
        {useServices().app !== 'staff' && <LanguageSwitch />}
      </Stack>
      {aside ? (
        <Columns ratio={[3, 5]}>
          {panel}
          {aside}
        </Columns>
      ) : (
        panel
      )}
      <Legal />
    </Stack>
  );
}

/** A form's last row. Unlike `Submit`, it needs no socket. */
export function Proceed({ command, children }: { command: CommandStatus; children: string }) {
  return (
    <>
      <CommandFeedback command={command} />
      <Button type="submit" variant="contained" size="large" loading={command.pending}>
        {children}
      </Button>
    </>
  );
}

/** A link between public pages, which keeps hold of where the visitor was going. */
export function OnwardLink({ to, children }: { to: string; children: string }) {
  const state: unknown = useLocation().state;
  return (
    <Link component={RouterLink} to={to} state={state} sx={{ py: 0.5 }}>
      {children}
    </Link>
  );
}
