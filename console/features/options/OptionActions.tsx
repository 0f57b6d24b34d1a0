import { Typography } from '@mui/material';
import { useState } from 'react';
import { dateIn } from '#shared/calendar/zone';
import type { RowOf } from '#shared/contract/feed';
import { describeMoney, Decimal } from '#shared/money/money';
import * as contract from '#shared/options/contract';
import { CUT, legExercisedAt } from '#shared/options/structure';
import { midOf } from '#shared/pricing/market';
import { useCommand } from '#console/platform/hooks/use-command';
import { showMoney } from '#console/platform/hooks/use-format';
import { usePrice } from '#console/platform/hooks/use-prices';

import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { WhenLoaded } from '#console/ui/States';

export type Option = RowOf<typeof contract.optionsFeed>;

const ACTIONS = {
  void: {
    label: 'Void',
    endpoint: contract.voidOption,
    tone: 'danger',
    note: 'This undoes every expiry of the structure, and returns its premium. It needs a second person.',
  },
  dismissTouch: {
    label: 'Dismiss the tick',
    endpoint: contract.dismissTouch,
    note: 'The barrier is watched again. It needs a second person.',
  },
  lapse: {
    label: 'Lapse',
    endpoint: contract.lapseOption,
    note: 'Nothing is dealt. Waiving an obligation needs a second person.',
  },
  knockIn: {
    label: 'Knock in',
    endpoint: contract.knockInOption,
    note: 'The obligation stands, on every expiry whose window is open. Without a recorded tick, it needs a second person.',
  },
  knockOut: {
    label: 'Knock out',
    endpoint: contract.knockOutOption,
    note: 'Every expiry whose window is open ends. Without a recorded tick, it needs a second person.',
  },
  exercise: {
    label: 'Exercise',
    endpoint: contract.exerciseOption,
    tone: 'main',
    note: 'This makes one conversion, at the strike.',
  },
} as const;

export function MarketFacts({
  option: { currencyPair, terms, status, touch, fixing, barrier },
}: {
  option: Option;
}) {
  const price = usePrice(currencyPair);
  const rate = fixing?.rate ?? (price && midOf(price).toFixed());
  const leg = rate && legExercisedAt(terms, status === 'knockedIn' || touch !== null, rate);
  return (
    <>
      <Fact label={fixing ? 'Mid at the cut' : price?.stale ? 'Last mid (stale)' : 'Mid now'}>{rate}</Fact>
      <Fact label={`Mid that touched ${barrier}`}>{touch?.rate}</Fact>
      <Fact label="In the money">
        {rate && (leg ? `The ${leg.role}: ${describeMoney(leg.amount)} at ${leg.strike}` : 'Nothing')}
      </Fact>
    </>
  );
}

/** The cost may rise by this share while the dialog is open. */
const SLIPPAGE = 0.02;

function CloseOut({ option }: { option: Option }) {
  const preview = useCommand(contract.previewCloseOut);
  const [shown, setShown] = useState<Awaited<ReturnType<typeof preview.run>>>();
  const maxCost = shown && Decimal(shown.cost).abs().times(SLIPPAGE).plus(shown.cost).toFixed(2);
  async function price() {
    setShown(undefined);
    setShown(await preview.run({ params: { id: option.id } }));
  }
  return (
    <ConfirmAction
      label="Close out"
      title={`Close out ${option.referenceNo}?`}
      done="Recorded"
      reason="optional"
      endpoint={contract.closeOutOption}
      ready={shown !== undefined}
      onOpen={price}
      input={(reason) => targetOf(option, { reason, maxCost })}
    >
      <WhenLoaded loaded={{ value: shown, problem: preview.problem }} rows={3}>
        {({ marketValue, margin, cost, currencyCode }) => (
          <Facts>
            <Fact label="Value to the client">{showMoney(marketValue, currencyCode)}</Fact>
            <Fact label="Our margin">{showMoney(margin, currencyCode)}</Fact>
            <Fact label="Cost to the client" strong>
              {showMoney(cost, currencyCode)}
            </Fact>
            <Fact label="Refused above">{maxCost && showMoney(maxCost, currencyCode)}</Fact>
          </Facts>
        )}
      </WhenLoaded>
      <Typography color="textSecondary">
        A negative cost is paid to the client, and needs a second person.
      </Typography>
    </ConfirmAction>
  );
}

export function OptionActions({ option }: { option: Option }) {
  const nowMs = usePrice(option.currencyPair)?.atMs ?? 0;
  const isExpiryDay = option.fixing !== null || dateIn(CUT.zone, new Date(nowMs)) >= option.expiryDate;
  return option.allowedActions.toReversed().map((action) => {
    if (action === 'closeOut') return <CloseOut key={action} option={option} />;
    if (!isExpiryDay && (action === 'exercise' || action === 'lapse')) return null;
    const { note, ...button } = ACTIONS[action];
    return (
      <ConfirmAction
        key={action}
        {...button}
        title={`${button.label}: ${option.referenceNo}`}
        done="Recorded"
        reason={action === 'exercise' ? undefined : 'optional'}
        input={(reason) => targetOf(option, { reason })}
      >
        <Facts>
          <MarketFacts option={option} />
        </Facts>
        <Typography color="textSecondary">{note}</Typography>
      </ConfirmAction>
    );
  });
}
