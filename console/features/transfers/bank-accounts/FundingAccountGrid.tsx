import { z } from 'zod';
import {
  FUNDING_ACCOUNT_STATUSES,
  fundingAccountsFeed,
} from '#shared/modules/transfers/bank-accounts/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { Form } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page, Panel } from '#console/ui/Page';
import { CompanyInput } from '../../parties/clients/CompanyInput';
import { Decisions } from './FundingActions';
import type { FundingAccount } from './FundingForms';
import { useAccountText } from './messages';
import { MsbTrust } from './NamedAccountGrid';
import { FundingStatusChip } from './status';
import { Whitelist } from './Whitelist';

const column = columnsFor<FundingAccount>();
const COLUMNS = [
  column.moment('creationTime', 'Applied'),
  column.name('companyName', 'Client'),
  column.text('accountName', 'Account name', { minWidth: 130 }),
  column.custom('accountNumber', 'Account', (row) => `${row.bankCode} ${row.accountNumber}`, {
    minWidth: 150,
  }),
  column.custom('directDebit', 'Direct debit', (row) => (row.directDebit ? 'Yes' : 'No'), { minWidth: 104 }),
  column.money('earlyReleaseLimit', 'Early release', () => 'AUD'),
  column.custom('status', 'Status', ({ status }) => <FundingStatusChip status={status} />, { minWidth: 146 }),
  column.actions((account) => <Decisions account={account} />, 236),
];

const choice = z.object({ companyId: z.string().optional() });

export function FundingAccountGrid() {
  const [t, url] = [useAccountText(), useUrlFilter(FUNDING_ACCOUNT_STATUSES)];
  const form = useContractForm(choice, {});
  const companyId = form.watch('companyId');
  return (
    <Page
      title="Funding accounts"
      subtitle="Verify that each account is the client's own. One with direct debit must then be enabled."
    >
      <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
      <FeedGrid
        name="Funding accounts"
        feed={fundingAccountsFeed}
        filter={url.filter}
        columns={COLUMNS}
        empty="No accounts to show."
      />
      <Panel title="Other payers of a client">
        <Form form={form} onSubmit={() => undefined}>
          <CompanyInput sx={{ maxWidth: 420 }} />
        </Form>
      </Panel>
      {companyId && <Whitelist companyId={companyId} />}
      <MsbTrust />
    </Page>
  );
}
