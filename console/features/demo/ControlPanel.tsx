import { Box, Typography } from '@mui/material';
import { useMemo } from 'react';
import { defer, exhaustMap, merge, timer } from 'rxjs';
import type { ReplyOf } from '#shared/contract/endpoint';
import { getSandbox } from '#shared/demo/contract';
import { useServices } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { Columns, Page, Panel } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { useLoaded } from '#console/platform/hooks/use-loaded';
import { BankModeControl, BankPayments, IncomingMoney } from './BankControls';
import { ProviderControls } from './ProviderControls';
import { RateControls } from './RateControls';

const POLL_MS = 2000;

function Mailbox({ mail }: { mail: ReplyOf<typeof getSandbox>['mail'] }) {
  const format = useFormat();
  return (
    <Panel title="Sent mail and texts">
      {mail.length === 0 && <Empty>None yet.</Empty>}
      <Box sx={{ maxHeight: 380, overflowY: 'auto' }}>
        {mail.map(({ id, to, subject, body, sentAt }) => (
          <Box component="details" key={id} sx={{ py: 0.75, borderTop: 1, borderColor: 'divider' }}>
            <Typography component="summary" variant="body2" sx={{ cursor: 'pointer' }}>
              {subject}
              <Typography
                component="span"
                variant="body2"
                color="textSecondary"
                sx={{ display: 'block', ml: 1.5 }}
              >
                {to} · {format.shortMoment(sentAt)}
              </Typography>
            </Typography>
            <Typography variant="body2" sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere', m: 1.5 }}>
              {body}
            </Typography>
          </Box>
        ))}
      </Box>
    </Panel>
  );
}

export function ControlPanel() {
  const { api, outcomes$ } = useServices();
  // The sandbox stands for systems outside the gateway, so it has no feed and is polled.
  const sandbox$ = useMemo(
    () => merge(timer(0, POLL_MS), outcomes$).pipe(exhaustMap(() => defer(() => api.call(getSandbox, {})))),
    [api, outcomes$],
  );

  return (
    <Page
      title="Demo control panel"
      subtitle="These controls steer the simulated market, bank, liquidity provider and mail server. They exist only in the demo."
    >
      <WhenLoaded loaded={useLoaded(sandbox$, { retryAfterMs: POLL_MS })}>
        {(sandbox) => (
          <>
            <Box sx={{ display: 'grid', gap: 2, gridTemplateColumns: 'repeat(3, minmax(0, 1fr))' }}>
              <RateControls pairs={sandbox.pairs} frozenPairs={sandbox.frozenPairs} />
              <IncomingMoney />
              <BankModeControl initialMode={sandbox.bankMode} />
            </Box>
            <ProviderControls sandbox={sandbox} />
            <Columns ratio={[1, 1]}>
              <BankPayments payments={sandbox.bankPayments} />
              <Mailbox mail={sandbox.mail} />
            </Columns>
          </>
        )}
      </WhenLoaded>
    </Page>
  );
}
