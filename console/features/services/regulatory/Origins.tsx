// Transfers of unknown origin, by payer and client, so that an officer decides many at once.
import { Alert, Button, Checkbox, Stack, Typography } from '@mui/material';
import { groupBy } from 'es-toolkit/array';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { MAX_REPORT_LINES } from '#shared/modules/services/regulatory/contract';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { FilterBar } from '#console/ui/FilterBar';
import { CountryInput } from '#console/ui/form/CountryInput';
import { TextInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { PlainTable } from '#console/ui/PlainTable';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Empty, WhenLoaded } from '#console/ui/States';
import { CONTRACTS, TransferStatus, type Transfer } from './transfer';

const SHOWN_GROUPS = 200;

export function UnknownNotice({ regime }: { regime: Regime }) {
  const waiting = useAside(useRows(CONTRACTS[regime].transfersFeed, { origin: 'unknown', limit: 1 }));
  return (
    waiting?.[0] && (
      <Alert
        severity="warning"
        action={
          <Button component={Link} to="?tab=origin" color="inherit">
            Decide
          </Button>
        }
      >
        Some transfers are of unknown origin. Their deadlines are running.
      </Alert>
    )
  );
}

const partiesTo = ({ direction, details }: Transfer) =>
  direction === 'in'
    ? { other: details.payerName, account: details.payerAccount, client: details.payeeName }
    : { other: details.payeeName, account: details.payeeAccount, client: details.payerName };
const evidenceOn = ({ timeline }: Transfer) =>
  timeline.findLast(({ step }) => step !== 'amended')?.note ?? '';

/** Payers that the bank did not name are alike only if their words are. */
function keyOf(transfer: Transfer): string {
  const parties = partiesTo(transfer);
  return JSON.stringify([
    parties,
    parties.other || transfer.details.purpose,
    transfer.currencyCode,
    evidenceOn(transfer),
  ]);
}

function Decisions({ regime, ids }: { regime: Regime; ids: string[] }) {
  const { decideOrigin } = CONTRACTS[regime];
  const those = ids.length === 1 ? '1 transfer' : `${ids.length} transfers`;
  return (
    <>
      <Typography>{those} chosen</Typography>
      <ConfirmAction
        label="Domestic"
        title={`Exclude ${those} as domestic?`}
        done="Excluded"
        reason="required"
        reasonLabel="How you know"
        endpoint={decideOrigin}
        input={(reason) => ({ body: { ids, origin: 'domestic' as const, reason } })}
      >
        <Typography>Each stays under Domestic and other with your reason, and is not reported.</Typography>
      </ConfirmAction>
      <FormAction
        label="From abroad"
        title={`Report ${those}?`}
        done="Due to be reported"
        schema={decideOrigin.body.pick({ countryCode: true, reason: true })}
        defaults={{ reason: '' }}
        endpoint={decideOrigin}
        input={(values) => ({ body: { ...values, ids, origin: 'abroad' as const } })}
      >
        <CountryInput name="countryCode" label="Country of their bank" />
        <TextInput name="reason" label="How you know" />
      </FormAction>
    </>
  );
}

function Groups({ regime, transfers }: { regime: Regime; transfers: readonly Transfer[] }) {
  const [format, decides] = [useFormat(), useMay()(CONTRACTS[regime].decideOrigin.access)];
  // By id, so that a transfer that arrives meanwhile is not decided unseen.
  const [ticked, setTicked] = useState<ReadonlySet<string>>(new Set());
  const all = Object.values(groupBy(transfers, keyOf));
  const groups = all.slice(0, SHOWN_GROUPS);
  const ids = groups.flat().flatMap(({ id }) => (ticked.has(id) ? id : []));
  const tick = (some: readonly Transfer[], isOn: boolean) => {
    const changed = new Set(some.map(({ id }) => id));
    setTicked(new Set([...ids.filter((id) => !changed.has(id)), ...(isOn ? changed : [])]));
  };
  const rowOf = (group: Transfer[], first: Transfer) => {
    const [{ other, account, client }, count] = [
      partiesTo(first),
      group.filter(({ id }) => ticked.has(id)).length,
    ];
    const name = other || first.details.purpose || 'Not named';
    return [
      <Checkbox
        key="tick"
        size="small"
        sx={{ p: 0.25 }}
        disabled={!decides}
        checked={count === group.length}
        indeterminate={count > 0 && count < group.length}
        onChange={(_, isOn) => tick(group, isOn)}
        slotProps={{ input: { 'aria-label': `Choose ${name}` } }}
      />,
      [name, account].filter(Boolean).join(', '),
      client || 'In suspense',
      evidenceOn(first),
      group.length,
      <ScreenLink key="first" to={regime} id={first.id}>
        {`${showMoney(first.amount, first.currencyCode)} on ${format.date(first.movedOn)}`}
      </ScreenLink>,
      <TransferStatus key="status" {...first} />,
    ];
  };
  return (
    <>
      {decides && (
        <Stack direction="row" sx={{ gap: 1, alignItems: 'center' }}>
          <Button onClick={() => tick(groups.flat(), ids.length === 0)}>
            {ids.length === 0 ? 'Choose all shown' : 'Choose none'}
          </Button>
          {ids.length > 0 && <Decisions regime={regime} ids={ids} />}
        </Stack>
      )}
      <PlainTable
        name="Transfers of unknown origin"
        headers={[
          'Choose',
          'Other party',
          'Client',
          'Why it is unknown',
          'Transfers',
          'The earliest',
          'Deadline',
        ]}
        figuresFrom={4}
        rows={groups.flatMap((group) => (group[0] ? [rowOf(group, group[0])] : []))}
      />
      {(all.length > SHOWN_GROUPS || transfers.length === MAX_REPORT_LINES) && (
        <Typography color="textSecondary">
          These are the most pressing. More follow once they are decided.
        </Typography>
      )}
    </>
  );
}

export function Origins({ regime }: { regime: Regime }) {
  const url = useUrlFilter([]);
  const filter = {
    search: url.filter.search,
    origin: 'unknown',
    sort: 'dueOn',
    limit: MAX_REPORT_LINES,
  } as const;
  return (
    <>
      <FilterBar url={url} />
      <WhenLoaded loaded={useRows(CONTRACTS[regime].transfersFeed, filter)}>
        {(transfers) =>
          transfers.length === 0 ? (
            <Empty>No transfer waits for a decision.</Empty>
          ) : (
            <Groups regime={regime} transfers={transfers} />
          )
        }
      </WhenLoaded>
    </>
  );
}
