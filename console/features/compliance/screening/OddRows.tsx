import { useState } from 'react';
import { Alert, Button } from '@mui/material';
import type { RowOf } from '#shared/contract/feed';
import type { listsFeed } from '#shared/modules/compliance/screening/contract';
import { LIST_NAMES } from '#shared/modules/compliance/screening/match';
import { RowsDialog, TextTable } from './RowsDialog';

/** The publisher's slips in the latest file, and how each is screened. */
export function OddRows({ list: { source, oddRows, oddRowCount } }: { list: RowOf<typeof listsFeed> }) {
  const [isOpen, setOpen] = useState(false);
  const summary = `${oddRowCount} odd ${oddRowCount === 1 ? 'row' : 'rows'}`;
  return (
    <>
      <Alert
        severity="warning"
        action={
          <Button
            color="inherit"
            size="small"
            aria-label={`Show the odd rows of ${LIST_NAMES[source]}`}
            onClick={() => setOpen(true)}
          >
            Show
          </Button>
        }
      >
        Loaded with {summary}.
      </Alert>
      {isOpen && (
        <RowsDialog title={`${LIST_NAMES[source]}: ${summary}`} onClose={() => setOpen(false)}>
          <TextTable
            note={oddRows.length < oddRowCount && `The first ${oddRows.length} are shown.`}
            headings={['Where', 'What is odd', 'What was done']}
            rows={oddRows.map(({ where, problem, treatment }) => [where, problem, treatment])}
          />
        </RowsDialog>
      )}
    </>
  );
}
