import { Alert, Stack, Typography } from '@mui/material';
import { useState } from 'react';
import { rebuildCheckpoints, verifyLedger } from '#shared/modules/money/ledger/contract';
import { requeueWork } from '#shared/modules/services/operations/contract';
import { useMay } from '#console/platform/hooks/context';
import { useQuery } from '#console/platform/hooks/use-query';
import { ConfirmAction } from '#console/ui/ConfirmAction';
import { WhenLoaded } from '#console/ui/States';

const PROBLEMS_SHOWN = 100;

function Findings({ onMended }: { onMended: () => void }) {
  const may = useMay();
  return (
    <WhenLoaded loaded={useQuery(verifyLedger, {})} rows={1}>
      {({ problems, hasWrongCheckpoints, strandedRecords }) =>
        problems.length === 0 ? (
          <Alert severity="success">
            Recomputed just now: every balance and hold agrees with the postings, and no work is missing.
          </Alert>
        ) : (
          <Alert severity="error">
            {problems.slice(0, PROBLEMS_SHOWN).map((problem, at) => (
              <div key={at}>{problem}</div>
            ))}
            {problems.length > PROBLEMS_SHOWN && <div>And {problems.length - PROBLEMS_SHOWN} more.</div>}
            <Stack direction="row" spacing={1} sx={{ mt: 1 }}>
              {hasWrongCheckpoints && may(rebuildCheckpoints.access) && (
                <ConfirmAction
                  label="Rebuild checkpoints"
                  title="Rebuild the checkpoints?"
                  done="The checkpoints are rebuilt"
                  endpoint={rebuildCheckpoints}
                  input={() => ({})}
                  onDone={onMended}
                >
                  <Typography>
                    A checkpoint is a saved sum of the postings. Those that disagree with them are summed
                    again, and no posting changes.
                  </Typography>
                </ConfirmAction>
              )}
              {strandedRecords > 0 && may(requeueWork.access) && (
                <ConfirmAction
                  label="Queue the work again"
                  title="Queue the missing work again?"
                  done="The work is queued"
                  endpoint={requeueWork}
                  input={() => ({})}
                  onDone={onMended}
                >
                  <Typography>
                    Each record goes on from where it stands, so released payments go to the bank and unsent
                    mail is sent.
                  </Typography>
                </ConfirmAction>
              )}
            </Stack>
          </Alert>
        )
      }
    </WhenLoaded>
  );
}

/** It checks again after each repair. */
export function LedgerCheck() {
  const [repairs, setRepairs] = useState(0);
  return <Findings key={repairs} onMended={() => setRepairs(repairs + 1)} />;
}
