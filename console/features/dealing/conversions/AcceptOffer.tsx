import { Alert, Button, Stack, TextField, Typography } from '@mui/material';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import * as contract from '#shared/modules/dealing/conversions/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useIsLive } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { CommandFeedback } from '#console/ui/form/Form';
import { useUiText } from '#console/ui/messages';
import { usePricingText } from '../../market/pricing/messages';
import { FirmFor, useSecondsLeft } from './FirmFor';
import { useAmendmentText } from './amendment-messages';
import { PreviewFacts, useDecisionsText, type Offer } from './PreviewFacts';

export type Change = Exclude<contract.AmendmentKind, 'correction'>;

const CALLS = {
  split: { plain: contract.splitConversion, covered: contract.splitWithSource },
  dateChange: { plain: contract.changeDate, covered: contract.changeDateWithSource },
  cancel: { plain: contract.cancelConversion, covered: contract.cancelWithSource },
};

interface AcceptOfferProps {
  readonly offer: Offer;
  readonly change: Change;
  readonly reference: string;
  readonly isCovered: boolean;
  readonly onBack: () => void;
  readonly onDone: () => void;
}

export function AcceptOffer({ offer, change, reference, isCovered, onBack, onDone }: AcceptOfferProps) {
  const [t, ui, pricing, decisions] = [useAmendmentText(), useUiText(), usePricingText(), useDecisionsText()];
  const [navigate, pathTo, isLive] = [useNavigate(), usePathTo(), useIsLive()];
  const command = useCommand(CALLS[change][isCovered ? 'covered' : 'plain']);
  const [reason, setReason] = useState('');
  const seconds = useSecondsLeft(offer);
  const waits = offer.waitsFor.length > 0;

  async function accept() {
    const input = { params: { id: offer.conversionId }, body: { previewId: offer.id, reason } };
    const changed = await command.run(input, waits ? t('sent') : t('done', { reference }));
    if (!changed) return;
    onDone();
    const [replacement] = changed.childConversions;
    if (replacement) await navigate(pathTo('conversion', replacement.id));
  }

  return (
    <Stack spacing={2}>
      <FirmFor seconds={seconds} />
      <PreviewFacts offer={offer} />
      {change !== 'cancel' && <Typography variant="body2">{t('sameRate')}</Typography>}
      {waits && (
        <Alert severity="info">
          {t('willWait', { decisions: decisions(offer.waitsFor) })} {t('notHeld')}
        </Alert>
      )}
      <TextField
        label={ui('reasonOptional')}
        value={reason}
        onChange={(event) => setReason(event.target.value)}
        slotProps={{ htmlInput: { maxLength: 200 } }}
      />
      <CommandFeedback command={command} />
      <Stack direction="row" sx={{ gap: 1, justifyContent: 'flex-end' }}>
        <Button color="inherit" onClick={onBack}>
          {seconds > 0 ? ui('back') : pricing('requote')}
        </Button>
        <Button
          variant="contained"
          color={change === 'cancel' ? 'error' : 'primary'}
          disabled={seconds === 0 || !isLive}
          loading={command.pending}
          onClick={accept}
        >
          {t(waits ? 'send' : 'confirm')}
        </Button>
      </Stack>
    </Stack>
  );
}
