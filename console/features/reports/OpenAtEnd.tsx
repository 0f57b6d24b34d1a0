import { Typography } from '@mui/material';
import type { ReactNode } from 'react';
import { CONVERSION_LISTS, type ClientStatement } from '#shared/reports/statement';
import { STATEMENT_TEXT } from '#shared/reports/statement-text';
import { usePathTo } from '#console/platform/app-definition';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { defineText } from '#console/platform/text';
import { Fact, Facts } from '#console/ui/Facts';
import { ListRow } from '#console/ui/LiveList';
import { Panel } from '#console/ui/Page';

const useStatementText = defineText('statementWords', STATEMENT_TEXT);

const Note = ({ children }: { children: ReactNode }) => (
  <Typography variant="body2" color="textSecondary">
    {children}
  </Typography>
);

/** A statement's drawdowns, options and unsettled conversions. */
export function OpenAtEnd({ statement }: { statement: ClientStatement }) {
  const [t, format, pathTo] = [useStatementText(), useFormat(), usePathTo()];
  const { loans, options, valueCurrencyCode, asAt, hasEnded } = statement;
  const titleOf = (what: 'loans' | 'options' | 'forwards' | 'spots') =>
    t(hasEnded ? 'atEndOf' : 'atIssue', { what: t(what), day: format.date(asAt) });
  const valueOf = (amount: string | null) =>
    amount === null ? t('noPrice') : showMoney(amount, valueCurrencyCode);
  const closingOf = ({ closingRate, isEstimate }: { closingRate: string | null; isEstimate: boolean }) =>
    closingRate && <Note>{`${t('closingRate')} ${closingRate}${isEstimate ? '*' : ''}`}</Note>;
  const footOf = (deals: readonly { isEstimate: boolean }[], total: string | null, note: string) => (
    <>
      <Facts>
        <Fact strong label={t('total')}>
          {valueOf(total)}
        </Fact>
      </Facts>
      <Note>{note}</Note>
      {deals.some(({ isEstimate }) => isEstimate) && <Note>{t('estimateNote')}</Note>}
    </>
  );
  return (
    <>
      {loans.length > 0 && (
        <Panel title={titleOf('loans')}>
          {loans.map((loan) => (
            <ListRow
              key={loan.id}
              to={pathTo('loan', loan.id)}
              flag={loan.currencyCode}
              title={loan.referenceNo}
              subtitle={`${t('due')} ${format.date(loan.dueDate)}`}
              amount={showMoney(loan.totalOwed, loan.currencyCode)}
            />
          ))}
        </Panel>
      )}
      {options.length > 0 && (
        <Panel title={titleOf('options')}>
          {options.map((option) => (
            <ListRow
              key={option.id}
              flag={option.currencyCode}
              title={`${option.referenceNo} · ${format.date(option.expiryDate)}`}
              subtitle={t('protectedAt', {
                product: t(option.product),
                amount: showMoney(option.amount, option.currencyCode),
                rate: option.strike,
              })}
              amount={valueOf(option.marketValue)}
              status={closingOf(option)}
            />
          ))}
          {footOf(options, statement.optionsValue, t('optionNote'))}
        </Panel>
      )}
      {CONVERSION_LISTS.filter(({ list }) => statement[list].length > 0).map(({ list, total }) => (
        <Panel key={list} title={titleOf(list)}>
          {statement[list].map((deal) => (
            <ListRow
              key={deal.id}
              to={pathTo('conversion', deal.id)}
              flag={deal.buyCurrencyCode}
              title={`${deal.referenceNo} · ${format.date(deal.settlementDate)}`}
              subtitle={t('exchanged', {
                sold: showMoney(deal.sellAmount, deal.sellCurrencyCode),
                bought: showMoney(deal.buyAmount, deal.buyCurrencyCode),
                rate: deal.exchangeRate,
              })}
              amount={valueOf(deal.marketValue)}
              status={closingOf(deal)}
            />
          ))}
          {footOf(statement[list], statement[total], t('valueNote'))}
        </Panel>
      ))}
    </>
  );
}
