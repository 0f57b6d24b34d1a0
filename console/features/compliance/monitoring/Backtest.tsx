import { useState } from 'react';
import {
  MenuItem,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
  Typography,
} from '@mui/material';
import type { ReplyOf } from '#shared/contract/endpoint';
import { backtestRule, type RuleDraft } from '#shared/modules/compliance/monitoring/rules';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Empty, WhenLoaded } from '#console/ui/States';
import { RuleText } from './RuleGrid';

type Result = ReplyOf<typeof backtestRule>;

const PERIODS = [30, 90, 365, 730];

function Alerts({ verb, count, alerts }: { verb: string; count: number; alerts: Result['added'] }) {
  const format = useFormat();
  const title = `${verb} ${count} alert${count === 1 ? '' : 's'}`;
  return (
    <div>
      <Typography variant="h3" sx={{ typography: 'h2' }}>
        {title}
        {count > alerts.length && `. These are the newest ${alerts.length}`}
      </Typography>
      {count > 0 && (
        <Table size="small" aria-label={title}>
          <TableHead>
            <TableRow>
              {['When', 'Transaction', 'Client', 'Amount', 'Values'].map((heading) => (
                <TableCell key={heading} align={heading === 'Amount' ? 'right' : 'left'}>
                  {heading}
                </TableCell>
              ))}
            </TableRow>
          </TableHead>
          <TableBody>
            {alerts.map((alert) => (
              <TableRow key={alert.id} sx={{ '& > :nth-of-type(-n+2)': { whiteSpace: 'nowrap' } }}>
                <TableCell>{format.shortMoment(alert.creationTime)}</TableCell>
                <TableCell>
                  <ScreenLink to={alert.kind} id={alert.id}>
                    {alert.referenceNo}
                  </ScreenLink>
                </TableCell>
                <TableCell>{alert.companyName}</TableCell>
                <TableCell align="right">{showMoney(alert.amount, alert.currencyCode)}</TableCell>
                <TableCell>
                  {alert.inputs.map(({ label, value }) => `${label}: ${value}`).join(' · ')}
                </TableCell>
              </TableRow>
            ))}
          </TableBody>
        </Table>
      )}
    </div>
  );
}

export function Backtest({ ruleId, draft }: { ruleId?: string; draft?: RuleDraft }) {
  const format = useFormat();
  const [days, setDays] = useState(90);
  const result = useQuery(
    backtestRule,
    draft ? { body: { ruleId, days, mode: draft.mode, test: draft.test } } : null,
  );
  const period = (
    <TextField
      select
      size="small"
      label="History"
      value={days}
      onChange={({ target }) => setDays(Number(target.value))}
      sx={{ width: 140 }}
    >
      {PERIODS.map((each) => (
        <MenuItem key={each} value={each}>
          {each} days
        </MenuItem>
      ))}
    </TextField>
  );
  return (
    <Panel title="Backtest" action={period}>
      {draft ? (
        <WhenLoaded loaded={result}>
          {({ transactions, from, currentAlerts, draftAlerts, added, addedCount, dropped, droppedCount }) => (
            <Stack spacing={2} role="status">
              <Typography>
                <RuleText test={draft.test} />. On {transactions.toLocaleString('en-AU')} transactions
                {from && ` since ${format.moment(from)}`}, this draft raises <b>{draftAlerts}</b>, and the
                rule in force <b>{currentAlerts}</b>.
              </Typography>
              <Alerts verb="Adds" count={addedCount} alerts={added} />
              <Alerts verb="Drops" count={droppedCount} alerts={dropped} />
            </Stack>
          )}
        </WhenLoaded>
      ) : (
        <Empty>
          Press Backtest to see the alerts that the draft would add and drop. Nothing is saved or held.
        </Empty>
      )}
    </Panel>
  );
}
