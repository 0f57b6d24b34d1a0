import { Box, Typography } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { groupDigits } from '#shared/money/money';
import { positionLimitsFeed, setPositionLimit } from '#shared/modules/dealing/hedging/contract';
import type { CurrencyExposure } from '#streams/risk/exposure';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { Flag } from '#console/ui/Flag';
import { CurrencyInput } from '#console/ui/form/CurrencyInput';
import { MoneyField } from '#console/ui/form/fields';
import { NEW_RECORD } from '#console/ui/form/use-edit';
import { FormAction } from '#console/ui/FormAction';
import { Signed } from '#console/ui/grid/columns';
import { Panel } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { allLoaded } from '#console/platform/loaded';
import type { Loaded } from '#console/platform/loaded';
import { WhenLoaded } from '#console/ui/States';
import { blankIsNull } from './blank-is-null';

const limitForm = setPositionLimit.body.extend({ limit: blankIsNull(setPositionLimit.body.shape.limit) });

function SetLimit({
  currency,
  limits,
}: {
  currency: string;
  limits: readonly RowOf<typeof positionLimitsFeed>[];
}) {
  const limitOn = (code: string) => limits.find(({ currencyCode }) => currencyCode === code) ?? NEW_RECORD;
  return (
    <FormAction
      label="Set a limit"
      title="Position limit"
      done="The limit is saved"
      schema={limitForm}
      defaults={{ currencyCode: 'USD', limit: '' }}
      endpoint={setPositionLimit}
      input={(body) => ({ body: { ...body, expectedVersion: limitOn(body.currencyCode).version } })}
    >
      <CurrencyInput name="currencyCode" label="Currency" />
      <MoneyField
        name="limit"
        label="Limit, long or short"
        currency={currency}
        helperText="The desk is alerted when it is passed. Leave it empty for no limit."
      />
    </FormAction>
  );
}

interface BarsProps {
  readonly positions: readonly CurrencyExposure[];
  readonly limits: readonly RowOf<typeof positionLimitsFeed>[];
}

function Bars({ positions, limits }: BarsProps) {
  const currency = useTenant().baseCurrencyCode;
  const largest = Math.max(1, ...positions.map(({ value }) => Math.abs(Number(value))));
  const unused = limits
    .filter((limit) => !positions.some(({ id }) => id === limit.currencyCode))
    .map((limit) => ({ id: limit.currencyCode, amount: '0', value: '0' }));

  return (
    <Box
      sx={{
        display: 'grid',
        gridTemplateColumns: 'auto auto minmax(16px, 1fr) auto auto',
        alignItems: 'center',
        columnGap: 1.5,
        rowGap: 0.5,
        textAlign: 'right',
        whiteSpace: 'nowrap',
        overflowX: 'auto',
      }}
    >
      {[...positions, ...unused]
        .toSorted((a, b) => a.id.localeCompare(b.id))
        .map(({ id, amount, value }) => {
          const share = (50 * Math.abs(Number(value))) / largest;
          const isShort = Number(amount) < 0;
          const limit = limits.find(({ currencyCode }) => currencyCode === id);
          const use =
            limit &&
            `${value === null ? '–' : `${Math.round((100 * Math.abs(Number(value))) / Number(limit.limit))}%`} of ${groupDigits(limit.limit.replace(/\.0+$/, ''))}`;
          return (
            <Box key={id} sx={{ display: 'contents' }}>
              <Flag code={id} width={20} />
              <Signed amount={amount} currency={id} />
              <Box
                sx={{ height: 10, borderRadius: '2px', bgcolor: isShort ? 'error.main' : 'success.main' }}
                style={{ width: `${share}%`, marginLeft: `${isShort ? 50 - share : 50}%` }}
              />
              <Signed amount={value} currency={currency} />
              <Typography variant="body2" color="textSecondary" sx={{ whiteSpace: 'normal' }}>
                {use && limit.breached ? <StatusChip tone="bad" label={use} /> : use}
              </Typography>
            </Box>
          );
        })}
    </Box>
  );
}

export function CurrencyPositions({ positions }: { positions: Loaded<readonly CurrencyExposure[]> }) {
  const currency = useTenant().baseCurrencyCode;
  const limits = useRows(positionLimitsFeed, {});
  const maySet = useMay()(setPositionLimit.access);
  return (
    <Panel
      title={`By currency, with its worth in ${currency}`}
      action={maySet && limits.state === 'ready' && <SetLimit currency={currency} limits={limits.value} />}
    >
      <WhenLoaded loaded={allLoaded(positions, limits)}>
        {([held, allowed]) => <Bars positions={held} limits={allowed} />}
      </WhenLoaded>
    </Panel>
  );
}
