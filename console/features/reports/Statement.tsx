import { Box, MenuItem, Stack, TextField } from '@mui/material';
import { useState } from 'react';
import { FormProvider, useForm, useWatch } from 'react-hook-form';
import { groupDigits } from '#shared/money/money';

import { downloadClientStatement, getClientStatement, type ClientStatement } from '#shared/reports/statement';
import { STATEMENT_TEXT } from '#shared/reports/statement-text';
import type { Language } from '#shared/text/language';
import { useQuery } from '#console/platform/hooks/use-query';
import { defineText, useLanguage } from '#console/platform/text';
import { DownloadButton } from '#console/ui/DownloadButton';
import { Fact, Facts } from '#console/ui/Facts';
import { useCurrencyOptions } from '#console/ui/form/CurrencyInput';
import { Page, Panel } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { CompanyInput } from '../parties/clients/CompanyInput';
import { OpenAtEnd } from './OpenAtEnd';
import { StatementMailing } from './StatementMailing';
import { PeriodPicker, usePeriod } from '#console/ui/PeriodPicker';
import { useAside } from '#console/platform/hooks/use-loaded';

const useText = defineText('statement', {
  ...STATEMENT_TEXT,
  statements: ['Statements', '对账单'],
  allCurrencies: ['All currencies', '全部货币'],
  language: ['Language of the file', '文件语言'],
  count: ['Transactions', '交易笔数'],
  download: ['Download {{format}}', '下载 {{format}}'],
});

function Summary({ statement }: { statement: ClientStatement }) {
  const [t, { balances }] = [useText(), statement];
  return (
    <>
      {balances.length === 0 && <Empty>{t('nothing')}</Empty>}
      <Box sx={{ display: 'grid', gap: 1.5, gridTemplateColumns: 'repeat(auto-fill, minmax(270px, 1fr))' }}>
        {balances.map((balance) => (
          <Panel key={balance.currencyCode} title={balance.currencyCode}>
            <Facts>
              {(['opening', 'moneyIn', 'moneyOut', 'closing'] as const).map((key) => (
                <Fact key={key} label={t(key)} strong={key === 'closing'}>
                  {groupDigits(balance[key])}
                </Fact>
              ))}
              <Fact label={t('count')}>{balance.transactions}</Fact>
            </Facts>
          </Panel>
        ))}
      </Box>
      <OpenAtEnd statement={statement} />
    </>
  );
}

/** Staff name the client. A client gets its own. */
function StatementOf({ companyId }: { companyId?: string }) {
  const [t, period, currencies] = [useText(), usePeriod('thisMonth'), useAside(useCurrencyOptions())];
  const [currency, setCurrency] = useState('');
  const [chosenLanguage, setLanguage] = useState<Language>();
  const ownLanguage = useLanguage();
  const [language, query] = [
    chosenLanguage ?? ownLanguage,
    { ...period, companyId, currencyCode: currency || undefined },
  ];
  const sx = { width: { xs: '100%', sm: 170 } };
  return (
    <>
      <Stack direction="row" sx={{ gap: 1.5, flexWrap: 'wrap' }}>
        <PeriodPicker period={period} />
        <TextField
          select
          label={t('currency')}
          value={currency}
          onChange={({ target }) => setCurrency(target.value)}
          sx={sx}
          slotProps={{ select: { displayEmpty: true }, inputLabel: { shrink: true } }}
        >
          {[{ value: '', label: t('allCurrencies') }, ...(currencies ?? [])].map(({ value, label }) => (
            <MenuItem key={value} value={value}>
              {label}
            </MenuItem>
          ))}
        </TextField>
        <TextField
          select
          label={t('language')}
          value={language}
          onChange={({ target }) => setLanguage(target.value as Language)}
          sx={sx}
        >
          <MenuItem value="en-AU">English</MenuItem>
          <MenuItem value="zh-CN">简体中文</MenuItem>
        </TextField>
      </Stack>
      <WhenLoaded loaded={useQuery(getClientStatement, { query })}>
        {(statement) => (
          <>
            <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
              {(['pdf', 'csv'] as const).map((format) => (
                <DownloadButton
                  key={format}
                  endpoint={downloadClientStatement}
                  input={{ query: { ...query, format, language, summary: 'true' } }}
                  fileName={`statement-${statement.referenceNo}-${period.from}-${period.to}.${format}`}
                >
                  {t('download', { format: format.toUpperCase() })}
                </DownloadButton>
              ))}
            </Stack>
            <Summary statement={statement} />
          </>
        )}
      </WhenLoaded>
    </>
  );
}

export function MyStatement() {
  return (
    <Page title={useText()('statements')}>
      <StatementOf />
      <StatementMailing />
    </Page>
  );
}

export function StaffStatement() {
  const form = useForm<{ companyId?: string }>();
  const companyId = useWatch({ control: form.control, name: 'companyId' });
  return (
    <Page title="Client statements">
      <FormProvider {...form}>
        <CompanyInput sx={{ maxWidth: 400 }} />
      </FormProvider>
      {companyId ? <StatementOf companyId={companyId} /> : <Empty>Choose a client.</Empty>}
    </Page>
  );
}
