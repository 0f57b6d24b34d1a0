import {
  Button,
  Checkbox,
  Dialog,
  DialogActions,
  DialogContent,
  DialogTitle,
  FormControlLabel,
  Stack,
  Typography,
} from '@mui/material';
import { useId, useState } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import { completeConversions, conversionsFeed } from '#shared/modules/dealing/conversions/contract';
import { useIsLive, useMay } from '#console/platform/hooks/context';
import { useCommand } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney, useFormat } from '#console/platform/hooks/use-format';
import { Fact, Facts } from '#console/ui/Facts';
import { CommandFeedback } from '#console/ui/form/Form';
import { Empty, WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';

const OUTCOMES = {
  completed: { label: 'Settled', tone: 'good' },
  unfunded: { label: 'Left: the wallet cannot fund it', tone: 'attention' },
  notDue: { label: 'Left: not due yet', tone: 'progress' },
  notOpen: { label: 'Already ended', tone: 'ended' },
} as const;

function Batch({ onClose }: { onClose: () => void }) {
  const [titleId, format, isLive] = [useId(), useFormat(), useIsLive()];
  const unsettled = useRows(conversionsFeed, {
    status: ['processing', 'overdue'],
    sort: 'settlementDate',
    limit: 100,
  });
  const command = useCommand(completeConversions);
  const [ids, setIds] = useState<string[]>([]);
  const [results, setResults] = useState<ReplyOf<typeof completeConversions>>();
  const toggle = (id: string, isChosen: boolean) =>
    setIds(isChosen ? [...ids, id] : ids.filter((other) => other !== id));

  return (
    <Dialog open fullWidth onClose={onClose} aria-labelledby={titleId}>
      <DialogTitle id={titleId}>Complete conversions</DialogTitle>
      <DialogContent>
        {results ? (
          <Facts>
            {results.map(({ id, referenceNo, outcome }) => (
              <Fact key={id} label={referenceNo}>
                <StatusChip {...OUTCOMES[outcome]} />
              </Fact>
            ))}
          </Facts>
        ) : (
          <Stack>
            <Typography variant="body2" sx={{ mb: 1 }}>
              Each is settled from its client&apos;s wallet if it is due. One that the wallet cannot fund is
              left as it is.
            </Typography>
            <WhenLoaded loaded={unsettled}>
              {(rows) =>
                rows.length === 0 ? (
                  <Empty>Nothing is unsettled.</Empty>
                ) : (
                  rows.map((row) => (
                    <FormControlLabel
                      key={row.id}
                      control={
                        <Checkbox
                          size="small"
                          checked={ids.includes(row.id)}
                          onChange={(_, checked) => toggle(row.id, checked)}
                        />
                      }
                      label={[
                        row.referenceNo,
                        format.date(row.settlementDate),
                        row.companyName,
                        showMoney(row.sellAmount, row.sellCurrencyCode),
                      ].join(' · ')}
                    />
                  ))
                )
              }
            </WhenLoaded>
            <CommandFeedback command={command} />
          </Stack>
        )}
      </DialogContent>
      <DialogActions sx={{ px: 3, pb: 2 }}>
        <Button color="inherit" onClick={onClose}>
          Close
        </Button>
        {!results && (
          <Button
            variant="contained"
            disabled={ids.length === 0 || !isLive}
            loading={command.pending}
            onClick={async () => setResults(await command.run({ body: { ids } }))}
          >
            Complete
          </Button>
        )}
      </DialogActions>
    </Dialog>
  );
}

export function CompleteBatch() {
  const [isOpen, setOpen] = useState(false);
  return (
    useMay()(completeConversions.access) && (
      <>
        <Button variant="outlined" onClick={() => setOpen(true)}>
          Complete a batch
        </Button>
        {isOpen && <Batch onClose={() => setOpen(false)} />}
      </>
    )
  );
}
