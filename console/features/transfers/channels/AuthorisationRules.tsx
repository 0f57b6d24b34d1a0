import { Stack, Typography } from '@mui/material';
import {
  channelsFeed,
  decideAuthorisationRules,
  proposeAuthorisationRules,
} from '#shared/modules/transfers/channels/contract';
import type { AuthorisationRules as RuleList } from '#shared/modules/transfers/payments/settings';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { MoneyField, SelectInput, type Option } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { WholeNumberInput } from '#console/ui/form/more-fields';
import { RowsInput } from '#console/ui/form/RowsInput';
import { useEditForm } from '#console/ui/form/use-edit';
import { Columns, Panel } from '#console/ui/Page';
import { Unready } from '#console/ui/States';
import { PaymentRules, type Rules } from './PaymentRules';

const NEEDED = ['No authoriser', 'One authoriser', 'Two authorisers'];

function RuleFacts({ rules, channels }: { rules: RuleList; channels: Option[] }) {
  if (rules.length === 0)
    return <Typography color="error">With no rule, clients' payments need no authoriser.</Typography>;
  return (
    <Facts>
      {rules.map(({ channelId, aboveAud, authorisers }, index) => (
        <Fact
          key={index}
          label={`${channels.find(({ value }) => value === (channelId ?? ''))?.label ?? ''}, above ${showMoney(aboveAud, 'AUD')}`}
        >
          {NEEDED[authorisers]}
        </Fact>
      ))}
    </Facts>
  );
}

function Propose({ rules, version, channels }: { rules: RuleList; version: number; channels: Option[] }) {
  const [form, propose] = useEditForm(
    proposeAuthorisationRules,
    { version },
    proposeAuthorisationRules.body,
    {
      rules: rules.map((rule) => ({ ...rule, channelId: rule.channelId ?? undefined })),
    },
  );
  return (
    <Panel title="Propose a change">
      <Form
        form={form}
        onSubmit={(body) => propose.run({ body }, 'Proposed. A second person must approve it')}
      >
        <RowsInput name="rules" addLabel="Add a rule" blank={{ aboveAud: '0', authorisers: 1 }}>
          {(row) => (
            <>
              <SelectInput name={`${row}.channelId`} label="Channel" options={channels} />
              <MoneyField name={`${row}.aboveAud`} label="Above" currency="AUD" />
              <WholeNumberInput name={`${row}.authorisers`} label="Authorisers (0 to 2)" />
            </>
          )}
        </RowsInput>
        <Submit command={propose}>Send for approval</Submit>
      </Form>
    </Panel>
  );
}

function RulesAndProposal({
  settings: { authorisationRules: rules, proposedAuthorisationRules: proposal, versions },
}: {
  settings: Rules;
}) {
  const mayEdit = useMay()(proposeAuthorisationRules.access);
  const named = useRows(channelsFeed, { sort: 'priority' });
  if (named.state !== 'ready') return <Unready loaded={named} />;
  const channels = [
    { value: '', label: 'Any channel' },
    ...named.value.map(({ id, name }) => ({ value: id, label: name })),
  ];
  const isMine = proposal?.mayApprove === false;
  const decisions = !mayEdit ? [] : isMine ? [false] : [false, true];
  const refuse = isMine ? 'Withdraw' : 'Reject';
  return (
    <Columns ratio={[2, 3]}>
      <Panel title="In force">
        <RuleFacts rules={rules} channels={channels} />
        <Typography variant="body2" color="textSecondary" sx={{ mt: 1 }}>
          A payment needs the most authorisers of any rule that it meets. One that staff make or change always
          needs at least one.
        </Typography>
      </Panel>
      {proposal ? (
        <Panel title={`Proposed by ${proposal.by}`}>
          <RuleFacts rules={proposal.rules} channels={channels} />
          {isMine && (
            <Typography variant="body2" color="textSecondary" sx={{ mt: 1 }}>
              A second person must approve them.
            </Typography>
          )}
          <Stack direction="row" spacing={1} sx={{ mt: 1 }}>
            {decisions.map((approve) => (
              <ConfirmAction
                key={String(approve)}
                tone={approve ? 'main' : 'danger'}
                label={approve ? 'Approve' : refuse}
                title={`${approve ? 'Approve' : refuse} these rules?`}
                done={approve ? 'The rules are in force' : `Proposal ${isMine ? 'withdrawn' : 'rejected'}`}
                endpoint={decideAuthorisationRules}
                input={() => ({ body: { proposalId: proposal.id, approve } })}
              >
                <RuleFacts rules={proposal.rules} channels={channels} />
              </ConfirmAction>
            ))}
          </Stack>
        </Panel>
      ) : (
        mayEdit && <Propose rules={rules} version={versions.authorisationRules} channels={channels} />
      )}
    </Columns>
  );
}

export function AuthorisationRules() {
  return <PaymentRules>{(settings) => <RulesAndProposal settings={settings} />}</PaymentRules>;
}
