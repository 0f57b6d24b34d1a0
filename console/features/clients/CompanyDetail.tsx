import { Typography } from '@mui/material';
import { companiesFeed } from '#shared/clients/contract';
import { conversionsFeed } from '#shared/conversions/contract';
import { balancesFeed } from '#shared/ledger/contract';
import { paymentsFeed } from '#shared/payments/contract';
import { useMay } from '#console/platform/hooks/context';
import { LiveRecord } from '#console/ui/DetailLayout';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { ConversionGrid } from '../conversions/ConversionBlotter';
import { Balances } from '../ledger/Balances';
import { PaymentGrid } from '../payments/PaymentGrids';
import { COMPANY_STATUS } from './CompanyGrid';

export function CompanyDetail() {
  const may = useMay();
  return (
    <LiveRecord feed={companiesFeed}>
      {({ id: companyId, name, referenceNo, status }) => (
        <Page
          back
          title={name}
          subtitle={
            <>
              {referenceNo} <StatusChip {...COMPANY_STATUS[status]} />
            </>
          }
        >
          {may(balancesFeed.access) && <Balances companyId={companyId} />}
          {may(conversionsFeed.access) && (
            <>
              <Typography variant="h2">Conversions</Typography>
              <ConversionGrid filter={{ companyId }} />
            </>
          )}
          {may(paymentsFeed.access) && (
            <>
              <Typography variant="h2">Payments</Typography>
              <PaymentGrid filter={{ companyId }} />
            </>
          )}
        </Page>
      )}
    </LiveRecord>
  );
}
