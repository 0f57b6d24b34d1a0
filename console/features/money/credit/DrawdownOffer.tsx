import { MenuItem, TextField, Typography } from '@mui/material';
import { useState } from 'react';
import type { InputOf } from '#shared/contract/endpoint';
import { previewDrawdown } from '#shared/modules/money/credit/contract';
import { showMoney } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Fact, Facts } from '#console/ui/Facts';
import { WhenLoaded } from '#console/ui/States';
import { useCreditText } from './messages';
import { LoanTerms } from './parts';

/** The cost of paying by credit facility, for a tenor that the person chooses. A null request asks nothing. */
export function useDrawdownOffer(request: InputOf<typeof previewDrawdown>['query'] | null) {
  const [tenorWeeks, setTenorWeeks] = useState<number>();
  const loaded = useQuery(previewDrawdown, request && { query: { ...request, tenorWeeks } });
  return {
    loaded,
    setTenorWeeks,
    tenorWeeks: loaded.state === 'ready' ? loaded.value.tenorWeeks : undefined,
    isReady: !request || loaded.state === 'ready',
  };
}

export function DrawdownOffer({ offer }: { offer: ReturnType<typeof useDrawdownOffer> }) {
  const t = useCreditText();
  return (
    <WhenLoaded loaded={offer.loaded}>
      {(terms) => (
        <>
          <TextField
            select
            label={t('tenor')}
            value={terms.tenorWeeks}
            onChange={({ target }) => offer.setTenorWeeks(Number(target.value))}
          >
            {Array.from({ length: terms.maxTenorWeeks }, (_, index) => (
              <MenuItem key={index} value={index + 1}>
                {t(index === 0 ? 'week' : 'weeks', { weeks: index + 1 })}
              </MenuItem>
            ))}
          </TextField>
          <Facts>
            <LoanTerms terms={terms} />
            <Fact label={t('owedAtDueDate')} strong>
              {showMoney(terms.owedAtDueDate, terms.currencyCode)}
            </Fact>
          </Facts>
          <Typography variant="body2" color="textSecondary">
            {t('collects')}
          </Typography>
        </>
      )}
    </WhenLoaded>
  );
}
