import { Button, Stack } from '@mui/material';
import type { ReactNode } from 'react';
import type { FieldValues } from 'react-hook-form';
import type { QuoteReply } from '#shared/modules/market/pricing/contract';
import { useIsLive } from '#console/platform/hooks/context';
import { useQuote } from '#console/platform/hooks/use-quote';
import type { QuoteRequest } from '#console/platform/state/quote';
import { Form } from '#console/ui/form/Form';
import type { ContractForm } from '#console/ui/form/use-contract-form';
import { Panel } from '#console/ui/Page';
import { QuoteCountdown } from '../../market/pricing/QuoteCountdown';
import { useConversionText } from './messages';

interface QuoteStepsProps<Input extends FieldValues, Output> {
  readonly form: ContractForm<Input, Output>;
  readonly request: QuoteRequest;
  readonly booking: (quote: QuoteReply, isFirm: boolean) => ReactNode;
  /** The form's inputs. */
  readonly children: ReactNode;
}

/** A form, and then the quote that it asked for. */
export function QuoteSteps<Input extends FieldValues, Output>({
  form,
  request,
  booking,
  children,
}: QuoteStepsProps<Input, Output>) {
  const [t, isLive] = [useConversionText(), useIsLive()];
  const { state, request: requestQuote, drop } = useQuote();
  const ask = () => requestQuote(request);
  return 'quote' in state ? (
    <Panel title={t('yourQuote')} action={<Button onClick={drop}>{t('change')}</Button>}>
      <Stack key={state.quote.id} spacing={2}>
        <QuoteCountdown state={state} onRequote={ask} />
        {booking(state.quote, state.status === 'firm')}
      </Stack>
    </Panel>
  ) : (
    <Panel>
      <Form form={form} onSubmit={ask}>
        {children}
        {state.status === 'refused' && <QuoteCountdown state={state} onRequote={ask} />}
        <Button
          type="submit"
          variant="contained"
          size="large"
          disabled={!isLive}
          loading={state.status === 'requested'}
        >
          {t('getQuote')}
        </Button>
      </Form>
    </Panel>
  );
}
