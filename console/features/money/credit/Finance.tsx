import { Alert, LinearProgress } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import { facilitiesFeed, LOAN_STATUSES, loansFeed } from '#shared/modules/money/credit/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { Fact, Facts } from '#console/ui/Facts';
import { labelsOf, ListExport } from '#console/ui/ListExport';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Columns, Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { Empty, WhenLoaded } from '#console/ui/States';
import { useCreditText } from './messages';
import { LoanStatusChip } from './parts';

export function FacilityFacts({ facility }: { facility: RowOf<typeof facilitiesFeed> }) {
  const t = useCreditText();
  const show = (amount: string) => showMoney(amount, facility.currencyCode);
  return (
    <>
      <LinearProgress
        variant="determinate"
        aria-label={t('used')}
        value={Math.min(100, (100 * Number(facility.used)) / (Number(facility.limit) || 1))}
        sx={{ height: 8, borderRadius: 4, mb: 1 }}
      />
      <Facts>
        <Fact label={t('available')} strong>
          {show(facility.available)}
        </Fact>
        {(['limit', 'used', 'owed', 'fee'] as const).map((key) => (
          <Fact key={key} label={t(key)}>
            {show(facility[key])}
          </Fact>
        ))}
        <Fact label={t('margin')}>{`${facility.creditMarginPercent}%`}</Fact>
        <Fact label={t('interestRate')}>{t('aYear', { percent: facility.interestPercent })}</Fact>
        <Fact label={t('penaltyRate')}>{t('aYear', { percent: facility.penaltyPercent })}</Fact>
        <Fact label={t('longest')}>
          {t(facility.maxTenorWeeks === 1 ? 'week' : 'weeks', { weeks: facility.maxTenorWeeks })}
        </Fact>
      </Facts>
    </>
  );
}

const COLUMNS = [
  'referenceNo',
  'creationTime',
  'status',
  'currencyCode',
  'principal',
  'fee',
  'interest',
  'penalty',
  'totalOwed',
  'dueDate',
] as const;

export function Drawdowns({ companyId }: { companyId?: string }) {
  const [t, format, pathTo] = [useCreditText(), useFormat(), usePathTo()];
  return (
    <Panel
      title={t('drawdowns')}
      action={
        <ListExport
          title={t('drawdowns')}
          feed={loansFeed}
          filter={{ companyId }}
          columns={COLUMNS}
          labels={{ status: labelsOf(LOAN_STATUSES, (status) => t(`status.${status}`)) }}
        />
      }
    >
      <LiveList feed={loansFeed} filter={{ companyId }} empty={t('none')}>
        {(loan) => (
          <ListRow
            key={loan.id}
            to={pathTo('loan', loan.id)}
            flag={loan.currencyCode}
            title={loan.referenceNo}
            subtitle={t('dueOn', { date: format.date(loan.dueDate) })}
            amount={showMoney(
              Number(loan.totalOwed) > 0 ? loan.totalOwed : loan.principal,
              loan.currencyCode,
            )}
            status={<LoanStatusChip status={loan.status} />}
          />
        )}
      </LiveList>
    </Panel>
  );
}

export function Finance() {
  const t = useCreditText();
  const loaded = useRows(facilitiesFeed, {});
  const canDraw = loaded.state === 'ready' && Number(loaded.value[0]?.available) > 0;
  return (
    <Page
      title={t('finance')}
      actions={
        canDraw && (
          <ScreenButton to="convert" variant="contained" query={{ method: 'creditFacility' }}>
            {t('draw')}
          </ScreenButton>
        )
      }
    >
      <WhenLoaded loaded={loaded}>
        {([facility]) =>
          facility ? (
            <>
              {facility.status === 'frozen' && <Alert severity="warning">{t('frozen')}</Alert>}
              {Number(facility.shortfall) > 0 && (
                <Alert severity="warning">
                  {t('shortfall', { amount: showMoney(facility.shortfall, facility.currencyCode) })}
                </Alert>
              )}
              <Columns>
                <Drawdowns />
                <Panel title={t('facility')}>
                  <FacilityFacts facility={facility} />
                </Panel>
              </Columns>
            </>
          ) : (
            <Empty>{t('noFacility')}</Empty>
          )
        }
      </WhenLoaded>
    </Page>
  );
}
