import { MenuItem, TextField, Typography } from '@mui/material';
import { useState } from 'react';
import {
  changeSettlementType,
  prioritiseConversions,
  unbindConversion,
  type SettlementType,
} from '#shared/modules/dealing/conversions/contract';
import { showMoney } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { DrawdownOffer, useDrawdownOffer } from '../../money/credit/DrawdownOffer';
import { useSettlementTypes } from './use-settlement-types';
import { useConversionText } from './messages';
import type { Conversion } from './record';

export function Prioritise({ conversion: { id, referenceNo: reference } }: { conversion: Conversion }) {
  const t = useConversionText();
  return (
    <ConfirmAction
      label={t('prioritise')}
      title={t('prioritiseTitle', { reference })}
      done={t('prioritiseDone', { reference })}
      endpoint={prioritiseConversions}
      input={() => ({ body: { ids: [id] } })}
    >
      <Typography>{t('prioritiseNote')}</Typography>
    </ConfirmAction>
  );
}

export function ChangeMethod({ conversion }: { conversion: Conversion }) {
  const t = useConversionText();
  const [settlementType, setSettlementType] = useState(conversion.settlementType);
  const {
    companyId,
    sellCurrencyCode: currencyCode,
    sellAmount: amount,
    settlesWhenFunded,
    settlementDate,
  } = conversion;
  const [types, onCredit] = [useSettlementTypes(), settlementType === 'creditFacility'];
  const offer = useDrawdownOffer(
    onCredit
      ? { companyId, currencyCode, amount, settlementDate: settlesWhenFunded ? undefined : settlementDate }
      : null,
  );
  return (
    <ConfirmAction
      label={t('changeMethod')}
      title={conversion.referenceNo}
      done={t('changeMethodDone')}
      ready={settlementType !== conversion.settlementType && offer.isReady}
      endpoint={changeSettlementType}
      input={() => ({ body: { ids: [conversion.id], settlementType, tenorWeeks: offer.tenorWeeks } })}
    >
      <TextField
        select
        label={t('payWith')}
        value={settlementType}
        onChange={(event) => setSettlementType(event.target.value as SettlementType)}
        sx={{ '&&': { mt: 1 } }}
      >
        {types.map((type) => (
          <MenuItem key={type} value={type}>
            {t(`type.${type}`)}
          </MenuItem>
        ))}
      </TextField>
      {onCredit && <DrawdownOffer offer={offer} />}
    </ConfirmAction>
  );
}

export function Unbind({ conversion }: { conversion: Conversion }) {
  const t = useConversionText();
  const { referenceNo: reference, boundAmount, buyCurrencyCode } = conversion;
  return (
    <ConfirmAction
      label={t('unbind')}
      title={t('unbindTitle', { reference })}
      done={t('unbindDone', { reference })}
      endpoint={unbindConversion}
      input={() => targetOf(conversion, {})}
    >
      <Typography>{t('unbindNote', { amount: showMoney(boundAmount, buyCurrencyCode) })}</Typography>
    </ConfirmAction>
  );
}
