import { useState } from 'react';
import ExpandMore from '@mui/icons-material/ExpandMore';
import {
  Accordion,
  AccordionDetails,
  AccordionSummary,
  Alert,
  Box,
  Button,
  MenuItem,
  Stack,
  Table,
  TableBody,
  TableCell,
  TableHead,
  TableRow,
  TextField,
  Typography,
} from '@mui/material';
import { useSearchParams } from 'react-router-dom';
import { searchAuditLog, verifyAuditLog, type AuditRow } from '#shared/modules/parties/audit/contract';
import type { InputOf } from '#shared/contract/endpoint';
import { wordsOf } from '#shared/text/words';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { Page } from '#console/ui/Page';
import { Empty, WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';

const PAGE_ROWS = 50;
const MOST_REFERENCES = 3;
const MOMENT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z$/;
const WHO = { all: 'Everyone', people: 'People', system: 'The system', denied: 'Denied attempts' };

function Changes({ changes, changeCount, position, action }: AuditRow) {
  const format = useFormat();
  const shown = (name: string, value: string | null) =>
    value && (MOMENT.test(value) ? format.moment(value) : name === 'status' ? wordsOf(value) : value);
  return (
    <Stack spacing={1.5}>
      {changes.map(({ event, record, fields }, at) => (
        <div key={at}>
          <Typography sx={{ fontWeight: 600, '&::first-letter': { textTransform: 'uppercase' } }}>
            {event}{' '}
            <Typography component="span" variant="body2" color="textSecondary">
              {record}
            </Typography>
          </Typography>
          {fields.length > 0 && (
            <Table
              size="small"
              sx={{ tableLayout: 'fixed', '& td': { overflowWrap: 'anywhere', verticalAlign: 'top' } }}
            >
              <TableHead>
                <TableRow>
                  <TableCell sx={{ width: 200 }}>Field</TableCell>
                  <TableCell>Before</TableCell>
                  <TableCell>After</TableCell>
                </TableRow>
              </TableHead>
              <TableBody>
                {fields.map(({ name, before, after }) => (
                  <TableRow key={name}>
                    <TableCell>{name}</TableCell>
                    <TableCell>{shown(name, before)}</TableCell>
                    <TableCell>{shown(name, after)}</TableCell>
                  </TableRow>
                ))}
              </TableBody>
            </Table>
          )}
        </div>
      ))}
      <Typography variant="body2" color="textSecondary">
        {changeCount > changes.length && `${changeCount - changes.length} more changes are not shown. `}
        {action} · {position === null ? 'Not sealed yet' : `Sealed as entry ${position}`}
      </Typography>
    </Stack>
  );
}

function Deed({ outcome, summary, reason, references, client, amounts, changeCount, changes }: AuditRow) {
  const hasMore = references.length > MOST_REFERENCES || changeCount > changes.length;
  return (
    <>
      <Box component="span" sx={{ flex: 3, minWidth: 0, overflowWrap: 'anywhere' }}>
        {outcome === 'denied' && <StatusChip label="Denied" tone="bad" />} {summary}
        <Aside>{reason}</Aside>
      </Box>
      <Box component="span" sx={{ flex: 2, minWidth: 0 }}>
        {references.slice(0, MOST_REFERENCES).join(', ')}
        {hasMore && ' and more'}
        <Aside>{client}</Aside>
      </Box>
      <Box component="span" sx={{ flex: '0 0 190px', textAlign: 'right', pr: 1 }}>
        {amounts.map((amount, at) => (
          <Box key={at} component="span" sx={{ display: 'block' }}>
            {amount}
          </Box>
        ))}
      </Box>
    </>
  );
}

function Aside({ children }: { children: string | null }) {
  return (
    <Typography component="span" variant="body2" color="textSecondary" sx={{ display: 'block' }}>
      {children}
    </Typography>
  );
}

function Entries({ query }: InputOf<typeof searchAuditLog>) {
  const format = useFormat();
  const [showsOlder, setShowsOlder] = useState(false);
  return (
    <WhenLoaded loaded={useQuery(searchAuditLog, { query: { ...query, limit: PAGE_ROWS } })}>
      {(entries) => (
        <>
          {entries.length === 0 && (
            <Empty>{query.after ? 'There is nothing older.' : 'Nothing matches.'}</Empty>
          )}
          {entries.map((entry) => (
            <Accordion
              key={entry.id}
              disableGutters
              square
              variant="outlined"
              slotProps={{ transition: { unmountOnExit: true }, heading: { component: 'div' } }}
            >
              <AccordionSummary
                expandIcon={<ExpandMore />}
                sx={{ minHeight: 0, '& > :first-of-type': { my: 0.5, gap: 2, minWidth: 0 } }}
              >
                <Box component="span" sx={{ flex: '0 0 140px' }}>
                  {format.moment(entry.at)}
                </Box>
                <Box component="span" sx={{ flex: '0 0 120px' }}>
                  {entry.actorName}
                </Box>
                <Deed {...entry} />
              </AccordionSummary>
              <AccordionDetails>
                <Changes {...entry} />
              </AccordionDetails>
            </Accordion>
          ))}
          {entries.length === PAGE_ROWS &&
            (showsOlder ? (
              <Entries query={{ ...query, after: entries.at(-1)?.id }} />
            ) : (
              <Button onClick={() => setShowsOlder(true)}>Show older</Button>
            ))}
        </>
      )}
    </WhenLoaded>
  );
}

function Chain() {
  return (
    <WhenLoaded loaded={useQuery(verifyAuditLog, {})} rows={1}>
      {({ problems, sealed, unsealed, headHash }) => (
        <Alert severity={problems.length > 0 ? 'error' : 'success'} sx={{ overflowWrap: 'anywhere' }}>
          {problems.length > 0
            ? problems.join(' ')
            : `The chain is whole: ${sealed} entries are sealed, and ${unsealed} not yet. ${headHash ? `Keep a copy of the last hash elsewhere: ${headHash}` : ''}`}
        </Alert>
      )}
    </WhenLoaded>
  );
}

export function AuditLog() {
  const url = useUrlFilter();
  const [params, setParams] = useSearchParams();
  const [[checks, setChecks], [refreshes, setRefreshes]] = [useState(0), useState(0)];
  const valueOf = (name: string) => params.get(name) ?? '';
  const bind = (name: string, byDefault = '') => ({
    size: 'small' as const,
    sx: { width: 160 },
    value: valueOf(name) || byDefault,
    onChange: ({ target }: { target: { value: string } }) =>
      setParams({ ...Object.fromEntries(params), [name]: target.value }, { replace: true }),
    slotProps: { inputLabel: { shrink: true } },
  });
  const who = valueOf('who');
  const query = {
    search: url.filter.search,
    from: valueOf('from') || undefined,
    to: valueOf('to') || undefined,
    by: who === 'people' || who === 'system' ? who : undefined,
    outcome: who === 'denied' ? who : undefined,
  } as const;
  const actions = (
    <>
      <Button onClick={() => setRefreshes(refreshes + 1)}>Refresh</Button>
      <Button variant="outlined" onClick={() => setChecks(checks + 1)}>
        Verify the chain
      </Button>
    </>
  );
  return (
    <Page
      title="Audit log"
      subtitle="Who did what and why, with the values before and after. Search for a person, a reference, an amount or any words."
      actions={actions}
    >
      {checks > 0 && <Chain key={checks} />}
      <Stack direction="row" sx={{ gap: 1, flexWrap: 'wrap' }}>
        <TextField label="From" type="date" {...bind('from')} />
        <TextField label="To" type="date" {...bind('to')} />
        <TextField label="By" select {...bind('who', 'all')}>
          {Object.entries(WHO).map(([value, label]) => (
            <MenuItem key={value} value={value}>
              {label}
            </MenuItem>
          ))}
        </TextField>
        <Box sx={{ flex: 1 }}>
          <FilterBar url={url} />
        </Box>
      </Stack>
      <div>
        <Entries key={JSON.stringify([query, refreshes])} query={query} />
      </div>
    </Page>
  );
}
