import { Alert, Button, Stack } from '@mui/material';
import { useNavigate } from 'react-router-dom';
import { submitBatch } from '#shared/modules/transfers/batches/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useIsLive } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { CommandFeedback } from '#console/ui/form/Form';
import { Panel } from '#console/ui/Page';
import { BatchFunding, BatchTotals, useFunding } from './BatchFunding';
import { useBatchText } from './messages';
import { inputOf, type Draft, type Preview } from './use-draft';

interface ConfirmProps {
  readonly draft: Draft;
  readonly preview: Preview;
  readonly isReady: boolean;
  readonly onSent: () => void;
  /** Something else may have been paid, or changed, since the preview. */
  readonly onRefused: () => void;
}

export function ConfirmBatch({ draft, preview, isReady, onSent, onRefused }: ConfirmProps) {
  const [t, navigate, pathTo, isLive] = [useBatchText(), useNavigate(), usePathTo(), useIsLive()];
  const { totals, needsApproval, changesDetails, refusal, digest } = preview;
  const submit = useCommand(submitBatch);
  const funding = useFunding(totals, !needsApproval);
  const leftOut = preview.rows.filter((row) => row.leftOut.length > 0).length;
  const mayGo = isLive && isReady && funding.isCovered && totals.length > 0 && !refusal;

  async function send() {
    const input = inputOf(draft);
    const batch = await submit.run({
      ...input,
      query: { ...input.query, quoteIds: funding.quoteIds, expectedDigest: digest },
    });
    if (!batch) return onRefused();
    onSent();
    await navigate(pathTo('batch', batch.id));
  }

  return (
    <Panel title={t('totals')}>
      <Stack spacing={2}>
        <BatchTotals totals={totals} />
        {leftOut > 0 && <Alert severity="warning">{t('notInTotals', { rows: leftOut })}</Alert>}
        {needsApproval && <Alert severity="info">{t(changesDetails ? 'needsAdmin' : 'needsApproval')}</Alert>}
        {isReady && !submit.pending && <BatchFunding funding={funding} />}
        {refusal && <Alert severity="error">{refusal.detail}</Alert>}
        <CommandFeedback command={submit} />
        <Button variant="contained" size="large" disabled={!mayGo} loading={submit.pending} onClick={send}>
          {t(needsApproval ? 'sendForApproval' : 'confirm')}
        </Button>
      </Stack>
    </Panel>
  );
}
