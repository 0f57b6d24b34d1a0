import { Alert } from '@mui/material';
import {
  attachToFundingAccount,
  cancelFundingAccount,
  enableFundingAccount,
  getFundingAccountFile,
  makeDefaultFundingAccount,
  rejectFundingAccount,
  setEarlyReleaseLimit,
  verifyFundingAccount,
} from '#shared/modules/transfers/bank-accounts/contract';
import { PAYEE_CHECK_RESULTS } from '#shared/modules/transfers/beneficiaries/contract';
import { useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { showMoney } from '#console/platform/hooks/use-format';
import { Attachments } from '#console/ui/Attachments';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { MoneyField, SelectInput } from '#console/ui/form/fields';
import { FormAction } from '#console/ui/FormAction';
import { useUiText } from '#console/ui/messages';
import { ApplyForDebit, EditAccount, type FundingAccount } from './FundingForms';
import { useAccountText } from './messages';

export function FundingFacts({ account }: { account: FundingAccount }) {
  const [t, ui] = [useAccountText(), useUiText()];
  return (
    <Facts>
      <Fact label={t('accountName')}>{account.accountName}</Fact>
      <Fact label={t('accountNumber')}>{`${account.bankCode} ${account.accountNumber}`}</Fact>
      <Fact label={t('directDebit')}>
        {account.directDebit && t('debitFacts', { limit: showMoney(account.earlyReleaseLimit, 'AUD') })}
      </Fact>
      <Fact label={t('dishonours')}>
        {account.consecutiveDishonours > 0 && account.consecutiveDishonours}
      </Fact>
      <Fact label={t('nameCheck')}>{t(`cop.${account.copStatus}`)}</Fact>
      <Fact label={ui('reason')}>{account.status === 'rejected' && account.timeline.at(-1)?.note}</Fact>
    </Facts>
  );
}

export function Statements({ account: { id, attachments, allowedActions } }: { account: FundingAccount }) {
  const [t, attach, may] = [useAccountText(), useCommand(attachToFundingAccount), useMay()];
  return (
    <Attachments
      files={may(getFundingAccountFile.access) ? attachments : []}
      command={attach}
      hint={t('statementHint')}
      onAttach={
        allowedActions.includes('attach')
          ? (files) => attach.run({ params: { id }, files }, t('saved'))
          : undefined
      }
    >
      {(file) => (
        <DownloadButton
          endpoint={getFundingAccountFile}
          input={{ params: { id, fileId: file.id } }}
          fileName={file.name}
        >
          {file.name}
        </DownloadButton>
      )}
    </Attachments>
  );
}

/** What staff decide. Enabling and disabling are the owner's too. */
export function Decisions({ account }: { account: FundingAccount }) {
  const t = useAccountText();
  const { allowedActions: allowed, companyName, bankName, proposedEarlyReleaseLimit: proposed } = account;
  const facts = <FundingFacts account={account} />;
  const toggle = allowed.find((action) => action === 'enable' || action === 'disable');
  return (
    <>
      {allowed.includes('setLimit') && (
        <FormAction
          label={proposed === null ? 'Limit' : 'Review limit'}
          title={`Early release for ${companyName}`}
          done="Saved. A higher limit applies once two people have set it"
          schema={setEarlyReleaseLimit.body}
          defaults={{ limit: proposed ?? account.earlyReleaseLimit }}
          endpoint={setEarlyReleaseLimit}
          input={(body) => targetOf(account, body)}
        >
          {proposed !== null && (
            <Alert severity="info">
              {account.timeline.findLast(({ step }) => step === 'limitProposed')?.by} asked to raise it from{' '}
              {showMoney(account.earlyReleaseLimit, 'AUD')} to {showMoney(proposed, 'AUD')}. Save that amount
              to approve, or the present one to decline.
            </Alert>
          )}
          <MoneyField
            name="limit"
            label="Early-release limit"
            currency="AUD"
            helperText="How much of its uncleared debits the client may spend, in all. Raising it takes two people."
          />
        </FormAction>
      )}
      {allowed.includes('reject') && (
        <ConfirmAction
          tone="danger"
          reason="required"
          reasonLabel="Reason, which the client sees"
          label="Reject"
          title={`Reject the account of ${companyName}?`}
          done="Rejected"
          endpoint={rejectFundingAccount}
          input={(reason) => targetOf(account, { reason })}
        >
          {facts}
        </ConfirmAction>
      )}
      {allowed.includes('verify') && (
        <FormAction
          label="Verify"
          title={`Does this account belong to ${companyName}?`}
          done="Verified"
          schema={verifyFundingAccount.body}
          defaults={{ copStatus: account.copStatus }}
          endpoint={verifyFundingAccount}
          input={(body) => targetOf(account, body)}
        >
          {facts}
          <Statements account={account} />
          <SelectInput
            name="copStatus"
            label="What the bank says of the name"
            options={PAYEE_CHECK_RESULTS.map((value) => ({ value, label: t(`cop.${value}`) }))}
          />
        </FormAction>
      )}
      {toggle && (
        <ConfirmAction
          tone={toggle === 'enable' ? 'main' : undefined}
          label={t(toggle)}
          title={t('confirmTitle', { action: t(toggle), account: bankName })}
          done={t('saved')}
          endpoint={enableFundingAccount}
          input={() => targetOf(account, { enabled: toggle === 'enable' })}
        >
          {facts}
        </ConfirmAction>
      )}
    </>
  );
}

export function FundingActions({ account }: { account: FundingAccount }) {
  const t = useAccountText();
  const { allowedActions: allowed } = account;
  const simple = (label: string) => ({
    label,
    title: t('confirmTitle', { action: label, account: account.bankName }),
    done: t('saved'),
    input: () => targetOf(account, {}),
    children: <FundingFacts account={account} />,
  });
  return (
    <>
      {allowed.includes('edit') && <EditAccount account={account} />}
      {allowed.includes('applyForDebit') && <ApplyForDebit account={account} />}
      {allowed.includes('makeDefault') && (
        <ConfirmAction endpoint={makeDefaultFundingAccount} {...simple(t('makeDefault'))} />
      )}
      <Decisions account={account} />
      {allowed.includes('cancel') && (
        <ConfirmAction tone="danger" endpoint={cancelFundingAccount} {...simple(t('remove'))} />
      )}
    </>
  );
}
