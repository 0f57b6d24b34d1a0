import { parseMoney } from '#shared/money/money';
import {
  addFundingAccount,
  debitTermsOf,
  enableFundingAccount,
  issueVirtualAccount,
  requestVirtualAccount,
  setPayId,
  verifyFundingAccount,
  whitelistPayer,
} from '../../modules/transfers/bank-accounts/index.js';
import { getCompany } from '../../modules/parties/clients/index.js';
import { announceDeposit, receiveBankCredit, requestRefund } from '../../modules/transfers/deposits/index.js';
import { changeSettings } from '../../modules/parties/tenants/index.js';
import { ownCompanyId, type User } from '../../platform/actor.js';
import type { CommandContext } from '../../platform/commands/context.js';
import type { DemoPart } from '../part.js';
import type { Stage } from '../stage.js';

const BANK_CODE = '999001';
const OWN_ACCOUNT = { bankCode: '062000', accountNumber: '41127730' };

async function apply(context: CommandContext<User>, { tenant }: Stage, account: typeof OWN_ACCOUNT) {
  const { offered, termsVersion } = await debitTermsOf(context);
  const { name } = await getCompany(context, ownCompanyId(context.actor));
  return addFundingAccount(context, {
    ...account,
    countryCode: tenant.countryCode,
    currencyCode: tenant.baseCurrency,
    bankName: 'Coastal Mutual',
    accountName: name.slice(0, 32),
    directDebit: offered,
    acceptedTermsVersion: termsVersion,
  });
}

async function openFundingAccounts(stage: Stage): Promise<void> {
  const { id, acceptedTerms } = await stage.as('client.admin', (context) =>
    apply(context, stage, OWN_ACCOUNT),
  );
  await stage.as('compliance', async (context) => {
    await verifyFundingAccount(context, id, { copStatus: 'match' });
    if (acceptedTerms !== null) await enableFundingAccount(context, id, { enabled: true });
  });
  if (acceptedTerms !== null)
    await stage.as('client.admin', (context) =>
      announceDeposit(context, { currencyCode: 'AUD', amount: '12000', method: 'directDebit' }),
    );
  await stage.as('individual', (context) =>
    apply(context, stage, { bankCode: '012003', accountNumber: '20774615' }),
  );
  await stage.as('other.admin', (context) =>
    apply(context, stage, { bankCode: '083004', accountNumber: '90218846' }),
  );
}

async function openVirtualAccounts(stage: Stage, companyId: string): Promise<void> {
  await stage.as('admin', async (context) => {
    const bankName = 'Sandbox Bank';
    const local = await requestVirtualAccount(context, companyId, 'local');
    await issueVirtualAccount(context, local.id, {
      bankName,
      routingNumber: BANK_CODE,
      accountNumber: '70010001',
      swiftCode: '',
    });
    if (local.currency === 'AUD') await setPayId(context, local.id, { name: 'accounts.receivable' });
    const iban = await requestVirtualAccount(context, companyId, 'iban');
    await issueVirtualAccount(context, iban.id, {
      bankName,
      routingNumber: '',
      accountNumber: 'GB33BUKB20201555555555',
      swiftCode: 'SBOXGB20',
    });
    await whitelistPayer(context, {
      companyId,
      accountName: 'Ironbark Packaging Pty Ltd',
      bankCode: '083004',
      accountNumber: '20981145',
      note: 'Pays back volume rebates',
    });
  });
  await stage.as('client.admin', (context) => requestVirtualAccount(context, companyId, 'gbpLocal'));
}

/** A client sends too much and asks for the excess back, and a stranger's money matches nobody. */
async function leaveWorkForSettlement(stage: Stage, companyId: string): Promise<void> {
  const currency = stage.tenant.baseCurrency;
  const deposit = await stage.as('client.admin', (context) =>
    announceDeposit(context, { currencyCode: currency, amount: '4250' }),
  );
  await stage.asSystem(async (context) => {
    const payerName = (await getCompany(context, companyId)).name;
    await receiveBankCredit(
      context,
      await stage.sandbox.bank.credit(context.tx, {
        amount: parseMoney('4520', currency),
        payerName,
        payerAccount: OWN_ACCOUNT,
        paymentReference: deposit.referenceNo,
      }),
    );
    await receiveBankCredit(
      context,
      await stage.sandbox.bank.credit(context.tx, {
        amount: parseMoney('1843.70', currency),
        payerName: 'R and K Delaney',
        payerAccount: { bankCode: '012003', accountNumber: '55190027' },
        paymentReference: 'Inv 2291',
      }),
    );
  });
  await stage.as('client.admin', (context) =>
    requestRefund(context, deposit.id, { amount: '270', reason: 'We swapped two digits' }),
  );
}

export const moneyInDemo: DemoPart = {
  async populate(context, { countryCode, name }) {
    if (countryCode !== 'AU') return;
    await changeSettings(context, {
      defaultEarlyRelease: '20000',
      debitSender: {
        bankAbbreviation: 'SBX',
        userName: name,
        userNumber: '301501',
        bsb: BANK_CODE,
        accountNumber: '55201103',
        remitter: name,
        balancing: true,
        accountInHeader: false,
        finalNewline: true,
      },
    });
  },

  async today(stage) {
    const companyId = ownCompanyId(await stage.user('client.admin'));
    await openFundingAccounts(stage);
    await openVirtualAccounts(stage, companyId);
    await leaveWorkForSettlement(stage, companyId);
  },
};
