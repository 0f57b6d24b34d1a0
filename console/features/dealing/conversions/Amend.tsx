import { Button, Dialog, DialogContent, DialogTitle, Typography } from '@mui/material';
import { useId, useState } from 'react';
import { useLocation } from 'react-router-dom';
import { z } from 'zod';
import { amount, date } from '#shared/contract/fields';
import * as contract from '#shared/modules/dealing/conversions/contract';
import { useIsLive, useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { MoneyField } from '#console/ui/form/fields';
import { Form, Submit } from '#console/ui/form/Form';
import { useContractForm } from '#console/ui/form/use-contract-form';
import { useUiText } from '#console/ui/messages';
import { ValueDateInput } from '../../market/pricing/ValueDateInput';
import { DisclosureNotice } from '../derivative-terms/Disclosure';
import { AcceptOffer, type Change } from './AcceptOffer';
import { useAmendmentText } from './amendment-messages';
import type { Offer } from './PreviewFacts';
import { fixedAmountOf, fixedCurrencyIn, type Conversion } from './record';
import { checkSource, sourceIn, SourceInputs, sourceInputs } from './SourceInputs';

const fieldsOf = (change: Change) =>
  z
    .object({
      ...sourceInputs,
      amount: change === 'split' ? amount : amount.optional(),
      settlementDate: change === 'dateChange' ? date : date.nullish(),
    })
    .superRefine(checkSource);

const PREVIEWS = {
  change: { plain: contract.previewChange, covered: contract.previewChangeWithSource },
  cancel: { plain: contract.previewCancel, covered: contract.previewCancelWithSource },
};

interface AmendProps {
  readonly conversion: Conversion;
  readonly change: Change;
}

/** Asks what should change, then shows its binding price. */
function Steps({ conversion, change, onClose }: AmendProps & { onClose: () => void }) {
  const [t, ui, format, may] = [useAmendmentText(), useUiText(), useFormat(), useMay()];
  const { id, referenceNo, currencyPair, startDate, settlementDate } = conversion;
  const form = useContractForm(fieldsOf(change), { amount: change === 'split' ? '' : undefined });
  const calls = PREVIEWS[change === 'cancel' ? 'cancel' : 'change'];
  const [plain, covered] = [useCommand(calls.plain), useCommand(calls.covered)];
  const [offer, setOffer] = useState<Offer>();
  const isCovered = Boolean(form.watch('providerId'));

  async function price(values: z.output<ReturnType<typeof fieldsOf>>) {
    const [params, source] = [{ id }, sourceIn(values)];
    const query = { amount: values.amount, settlementDate: values.settlementDate ?? undefined };
    setOffer(
      await (source ? covered.run({ params, query: { ...query, ...source } }) : plain.run({ params, query })),
    );
  }

  if (offer)
    return (
      <AcceptOffer
        offer={offer}
        change={change}
        reference={referenceNo}
        isCovered={isCovered}
        onBack={() => setOffer(undefined)}
        onDone={onClose}
      />
    );

  const to = format.date(settlementDate);
  const currency = fixedCurrencyIn(conversion);
  return (
    <Form form={form} onSubmit={price}>
      {change === 'split' && (
        <MoneyField
          autoFocus
          name="amount"
          label={t('part')}
          currency={currency}
          helperText={t('partHint', { amount: showMoney(fixedAmountOf(conversion), currency) })}
        />
      )}
      {change === 'cancel' ? (
        <Typography>{t('cancelNote')}</Typography>
      ) : (
        <ValueDateInput
          name="settlementDate"
          label={t(change === 'split' ? 'partDate' : 'newDate')}
          pair={currencyPair}
          helperText={
            startDate ? t('windowHint', { from: format.date(startDate), to }) : t('dateHint', { date: to })
          }
        />
      )}
      {(form.watch('settlementDate') ?? '') > settlementDate && <DisclosureNotice />}
      {may(calls.covered.access) && <SourceInputs />}
      <Submit command={isCovered ? covered : plain}>{t('getPrice')}</Submit>
      <Button color="inherit" onClick={onClose}>
        {ui('close')}
      </Button>
    </Form>
  );
}

/** The routes that open a conversion with this dialog already showing. */
const OPENED_AT: Partial<Record<Change, string>> = { dateChange: '/edit/', cancel: '/cancel/' };
const ACTIONS = { split: 'split', dateChange: 'changeDate', cancel: 'cancel' } as const;

/** The dialog outlives its button, which goes as soon as the feed shows the change that it made. */
export function Amend({ conversion, change }: AmendProps) {
  const [t, titleId, isLive] = [useAmendmentText(), useId(), useIsLive()];
  const isAllowed = conversion.allowedActions.includes(ACTIONS[change]);
  const { pathname } = useLocation();
  const [isOpen, setOpen] = useState(
    () => isAllowed && pathname.endsWith(`${OPENED_AT[change]}${conversion.id}`),
  );
  const action = t(change === 'split' && conversion.startDate ? 'drawDown' : ACTIONS[change]);
  return (
    <>
      {isAllowed && (
        <Button
          variant="outlined"
          color={change === 'cancel' ? 'error' : 'primary'}
          disabled={!isLive}
          onClick={() => setOpen(true)}
        >
          {action}
        </Button>
      )}
      {isOpen && (
        <Dialog
          open
          fullWidth
          onClose={() => setOpen(false)}
          aria-labelledby={titleId}
          slotProps={{ paper: { sx: { maxWidth: 520, m: 2, width: '100%' } } }}
        >
          <DialogTitle id={titleId}>{t('title', { action, reference: conversion.referenceNo })}</DialogTitle>
          <DialogContent sx={{ '&&': { pt: 1 } }}>
            <Steps conversion={conversion} change={change} onClose={() => setOpen(false)} />
          </DialogContent>
        </Dialog>
      )}
    </>
  );
}
