import { Typography } from '@mui/material';
import { dateIn } from '#shared/calendar/zone';
import type { RowOf } from '#shared/contract/feed';
import { describeMoney } from '#shared/money/money';
import * as contract from '#shared/modules/dealing/options/contract';
import { CUT, legExercisedAt } from '#shared/modules/dealing/options/structure';
import { midOf } from '#shared/money/market';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { usePrice } from '#console/platform/hooks/use-prices';

import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { FormAction } from '#console/ui/FormAction';
import { boundsOf, Priced, usePreview } from '#console/ui/Priced';
import { TextInput } from '#console/ui/form/fields';

export type Option = RowOf<typeof contract.optionsFeed>;

const ACTIONS = {
  dismissTouch: {
    label: 'Dismiss the tick',
    endpoint: contract.dismissTouch,
    note: 'The barrier is watched again. It needs a second person.',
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
  option: { currencyPair, terms, status, touch, fixing, missedCut, barrier },
}: {
  option: Option;
}) {
  const price = usePrice(currencyPair);
  const rate = fixing?.rate ?? (price && !missedCut ? midOf(price).toFixed() : undefined);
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

function EnterFixing({ option }: { option: Option }) {
  const { referenceNo, missedCut, proposal } = option;
  const format = useFormat();
  const show = (mid?: contract.Sighting | null) =>
    mid ? `${mid.rate}, on ${format.shortMoment(mid.at)}` : 'None on record';
  return (
    <FormAction
      label="Enter the mid at the cut"
      title={`The mid at the cut of ${referenceNo}`}
      done="Recorded"
      schema={contract.fixOption.body}
      defaults={{ rate: '', reason: '' }}
      endpoint={contract.fixOption}
      input={(values) => targetOf(option, values)}
    >
      <Facts>
        <Fact label="Cut">{format.shortMoment(option.cutTime)}</Fact>
        <Fact label="Strike">
          {[option.strike, option.terms.obligationStrike].filter(Boolean).join(' to ')}
        </Fact>
        <Fact label="Barrier">{option.barrier}</Fact>
        <Fact label="Last mid before">{show(missedCut?.before)}</Fact>
        <Fact label="First mid after">{show(missedCut?.after)}</Fact>
        <Fact label={`Entered by ${proposal?.by}`}>{proposal?.rate}</Fact>
      </Facts>
      <TextInput
        name="rate"
        label="Mid at the cut"
        helperText="It is exercised or lapsed once two people have entered the same mid."
      />
      <TextInput name="reason" label="Where it comes from" />
    </FormAction>
  );
}

const ENDINGS = {
  closeOut: {
    label: 'Close out',
    endpoint: contract.closeOutOption,
    note: 'A negative cost is paid to the client, and needs a second person.',
  },
  void: {
    label: 'Void',
    endpoint: contract.voidOption,
    tone: 'danger',
    note: 'This undoes every expiry of the structure, and returns its premium. It needs a second person.',
  },
  lapse: {
    label: 'Lapse',
    endpoint: contract.lapseOption,
    note: 'Nothing is dealt. Waiving an obligation needs a second person.',
  },
} as const;

/** The actions whose worth to the client moves with the market. */
function End({ option, action }: { option: Option; action: keyof typeof ENDINGS }) {
  const { id, referenceNo, proposal, currencyCode } = option;
  const { note, ...button } = ENDINGS[action];
  const closing = usePreview(contract.previewCloseOut, { params: { id } });
  const ending = usePreview(contract.previewEnding, {
    params: { id },
    query: { action: action === 'void' ? 'void' : 'lapse' },
  });
  const shown = closing.value ?? ending.value;
  const bounds = shown && boundsOf(shown);
  const show = (amount: string) => showMoney(amount, currencyCode);
  const facts = shown && bounds && (
    <Facts>
      <Fact label="Value to the client">{show(shown.marketValue)}</Fact>
      <Fact label="Our margin">{'margin' in shown && show(shown.margin)}</Fact>
      <Fact label="Premium returned">{'premium' in shown && action === 'void' && show(shown.premium)}</Fact>
      <Fact label="Cost to the client" strong>
        {show(shown.cost)}
      </Fact>
      <Fact label="When it was proposed">
        {proposal?.action === action && proposal.cost && show(proposal.cost)}
      </Fact>
      <Fact label="Refused outside">{`${show(bounds.minCost)} to ${show(bounds.maxCost)}`}</Fact>
    </Facts>
  );
  return (
    <ConfirmAction
      {...button}
      title={`${button.label} ${referenceNo}?`}
      done="Recorded"
      reason="optional"
      ready={bounds !== undefined}
      input={(reason) => targetOf(option, { reason, ...bounds })}
    >
      {action === 'closeOut' ? (
        <Priced preview={closing} version={option.version}>
          {() => facts}
        </Priced>
      ) : (
        <Priced preview={ending} version={option.version}>
          {() => facts}
        </Priced>
      )}
      <Typography color="textSecondary">{note}</Typography>
    </ConfirmAction>
  );
}

export function OptionActions({ option }: { option: Option }) {
  const nowMs = usePrice(option.currencyPair)?.atMs ?? 0;
  const isExpiryDay = option.fixing !== null || dateIn(CUT.zone, new Date(nowMs)) >= option.expiryDate;
  return option.allowedActions.toReversed().map((action) => {
    if (action === 'fix') return <EnterFixing key={action} option={option} />;
    if (!isExpiryDay && (action === 'exercise' || action === 'lapse')) return null;
    if (action === 'closeOut' || action === 'void' || action === 'lapse')
      return <End key={action} option={option} action={action} />;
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
