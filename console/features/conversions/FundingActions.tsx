import { MenuItem, TextField, Typography } from '@mui/material';
import { useState } from 'react';
import {
  changeSettlementType,
  prioritiseConversions,
  SETTLEMENT_TYPES,
  unbindConversion,
  type SettlementType,
} from '#shared/conversions/contract';
import { showMoney } from '#console/platform/hooks/use-format';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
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
  return (
    <ConfirmAction
      label={t('changeMethod')}
      title={conversion.referenceNo}
      done={t('changeMethodDone')}
      ready={settlementType !== conversion.settlementType}
      endpoint={changeSettlementType}
      input={() => ({ body: { ids: [conversion.id], settlementType } })}
    >
      <TextField
        select
        label={t('payWith')}
        value={settlementType}
        onChange={(event) => setSettlementType(event.target.value as SettlementType)}
        sx={{ '&&': { mt: 1 } }}
      >
        {SETTLEMENT_TYPES.map((type) => (
          <MenuItem key={type} value={type}>
            {t(`type.${type}`)}
          </MenuItem>
        ))}
      </TextField>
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
