import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import type { ReactNode } from 'react';
import {
  accountingFeed,
  listAccountingProviders,
  startAuthorisation,
  type FeedStatus,
  type LinkStatus,
} from '#shared/modules/services/xero/contract';
import type { RowOf } from '#shared/contract/feed';
import { useIsLive, useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { useQuery } from '#console/platform/hooks/use-query';
import { Fact, Facts } from '#console/ui/Facts';
import { CommandFeedback } from '#console/ui/form/Form';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Empty, WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { allLoaded } from '#console/platform/loaded';
import { useAccountingText } from './messages';

export type Link = RowOf<typeof accountingFeed>;

const TONES = {
  connecting: 'progress',
  connected: 'good',
  expired: 'attention',
  disconnecting: 'progress',
  disconnected: 'ended',
} as const;

export function ConnectionChip({ status = 'disconnected' }: { status?: LinkStatus | FeedStatus }) {
  return <StatusChip label={useAccountingText()(`status.${status}`)} tone={TONES[status]} />;
}

export function XeroPanel({ link, children }: { link: Link | undefined; children: ReactNode }) {
  const [t, start, isLive] = [useAccountingText(), useCommand(startAuthorisation), useIsLive()];
  const status = link?.status ?? 'disconnected';
  const mayStart = useMay()(startAuthorisation.access) && (status === 'disconnected' || status === 'expired');
  const authorise = () => start.run({}).then((reply) => reply && window.location.assign(reply.redirectUrl));
  return (
    <Panel title="Xero" action={<ConnectionChip status={status} />}>
      <Stack spacing={1.5}>
        <Typography color="textSecondary">{t('xeroHint')}</Typography>
        {status === 'expired' && <Alert severity="warning">{t('expiredHint')}</Alert>}
        {link && status !== 'disconnected' && (
          <Facts>
            <Fact label={t('organisation')}>{link.organisationName}</Fact>
            <Fact label={t('currencies')}>
              {link.currencies
                .flatMap((each) => (each.status === 'connected' ? each.currencyCode : []))
                .join(', ') || t('none')}
            </Fact>
          </Facts>
        )}
        <CommandFeedback command={start} />
        <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
          {mayStart && (
            <Button variant="contained" disabled={!isLive} loading={start.pending} onClick={authorise}>
              {t(status === 'expired' ? 'reconnect' : 'connectXero')}
            </Button>
          )}
          {status !== 'disconnected' && children}
        </Stack>
      </Stack>
    </Panel>
  );
}

export function Connections() {
  const [t, providers, links] = [
    useAccountingText(),
    useQuery(listAccountingProviders, {}),
    useRows(accountingFeed, {}),
  ];
  const panelOf = (offered: readonly string[], link: Link | undefined) =>
    offered.length === 0 && !link ? (
      <Panel>
        <Empty>{t('notOffered')}</Empty>
      </Panel>
    ) : (
      <XeroPanel link={link}>
        <ScreenButton to="accounting" variant="outlined">
          {t('manage')}
        </ScreenButton>
      </XeroPanel>
    );
  return (
    <Page title={t('connections')} subtitle={t('connectionsHint')}>
      <Box sx={{ maxWidth: 640 }}>
        <WhenLoaded loaded={allLoaded(providers, links)}>
          {([offered, [link]]) => panelOf(offered, link)}
        </WhenLoaded>
      </Box>
    </Page>
  );
}
