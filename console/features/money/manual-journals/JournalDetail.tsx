import { Alert, Typography } from '@mui/material';
import { useNavigate } from 'react-router-dom';
import * as contract from '#shared/modules/money/manual-journals/contract';
import { groupDigits } from '#shared/money/money';
import { nameOfAccount } from '#shared/reports/chart';
import { wordsOf } from '#shared/text/words';
import { usePathTo } from '#console/platform/app-definition';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { TextInput } from '#console/ui/form/fields';
import { NullableInput } from '#console/ui/form/more-fields';
import { FormAction } from '#console/ui/FormAction';
import { Panel } from '#console/ui/Page';
import { useToday } from '#console/ui/PeriodPicker';
import { PlainTable } from '#console/ui/PlainTable';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { JournalStatus, type Journal } from './Journals';

function Lines({ lines, currencyCode }: Journal) {
  return (
    <PlainTable
      name="Lines"
      headers={['Account', `Debit ${currencyCode}`, `Credit ${currencyCode}`]}
      figuresFrom={1}
      rows={lines.map(({ account, side, amount, description }) => [
        nameOfAccount(account) + (description && `: ${description}`),
        side === 'debit' && groupDigits(amount),
        side === 'credit' && groupDigits(amount),
      ])}
    />
  );
}

function Terms({ date, reversesOn, amount, currencyCode, reversalOf, reversal }: Journal) {
  const format = useFormat();
  const linkTo = (other: Journal['reversal']) =>
    other && (
      <ScreenLink to="manualJournal" id={other.id}>
        {other.referenceNo}
      </ScreenLink>
    );
  return (
    <Facts>
      <Fact label="Amount" strong>
        {showMoney(amount, currencyCode)}
      </Fact>
      <Fact label="Date">{format.date(date)}</Fact>
      <Fact label="Reverses itself on">{reversesOn && format.date(reversesOn)}</Fact>
      <Fact label="Reversal of">{linkTo(reversalOf)}</Fact>
      <Fact label="Its reversal">{linkTo(reversal)}</Fact>
    </Facts>
  );
}

function Actions({ journal }: { journal: Journal }) {
  const [today, navigate, pathTo] = [useToday(), useNavigate(), usePathTo()];
  const { allowedActions: allowed, date, reversesOn } = journal;
  const refusal = allowed.includes('withdraw') ? 'Withdraw' : allowed.includes('reject') && 'Reject';
  return (
    <>
      {allowed.includes('reverse') && (
        <FormAction
          label="Reverse"
          title={`Reverse ${journal.referenceNo}`}
          submitLabel="Send for approval"
          done="Sent to a second person"
          schema={contract.reverseJournal.body}
          defaults={{ date: reversesOn !== null && reversesOn <= today ? date : today, reason: '' }}
          endpoint={contract.reverseJournal}
          input={(values) => targetOf(journal, values)}
          onDone={(_, { id }) => void navigate(pathTo('manualJournal', id))}
        >
          <NullableInput name="date" label="Date of the reversal" type="date" />
          <TextInput name="reason" label="Reason" />
        </FormAction>
      )}
      {allowed.includes('redate') && (
        <FormAction
          label="Change the date"
          title="Change the date"
          done="It waits with its new date"
          schema={contract.redateJournal.body}
          defaults={{ date, reversesOn }}
          endpoint={contract.redateJournal}
          input={(values) => targetOf(journal, values)}
        >
          <Typography>Once you have changed it, you cannot be the one to approve it.</Typography>
          <NullableInput name="date" label="Date" type="date" />
          {!journal.reversalOf && <NullableInput name="reversesOn" label="Reverses on" type="date" />}
        </FormAction>
      )}
      {refusal && (
        <ConfirmAction
          label={refusal}
          title={`${refusal} it?`}
          done="It no longer waits"
          tone="danger"
          reason="required"
          endpoint={contract.rejectJournal}
          input={(reason) => targetOf(journal, { reason })}
        >
          <Terms {...journal} />
        </ConfirmAction>
      )}
      {allowed.includes('approve') && (
        <ConfirmAction
          label="Approve"
          title="Post this journal?"
          done="Posted"
          tone="main"
          endpoint={contract.approveJournal}
          input={() => targetOf(journal, {})}
        >
          <Terms {...journal} />
          <Lines {...journal} />
        </ConfirmAction>
      )}
    </>
  );
}

export const JournalDetail = () => (
  <LiveRecord feed={contract.manualJournalsFeed}>
    {(journal) => (
      <DetailLayout
        title={journal.narration}
        referenceNo={journal.referenceNo}
        status={<JournalStatus status={journal.status} />}
        actions={<Actions journal={journal} />}
        aside={<Timeline entries={journal.timeline} labelOf={wordsOf} setbacks={['rejected', 'withdrawn']} />}
      >
        {journal.needsNewDate && (
          <Alert severity="warning">
            Its day has been closed. It needs a later date, or that day reopened, before it can be approved.
          </Alert>
        )}
        <Panel title="Details">
          <Terms {...journal} />
        </Panel>
        <Panel title="Lines">
          <Lines {...journal} />
        </Panel>
      </DetailLayout>
    )}
  </LiveRecord>
);
