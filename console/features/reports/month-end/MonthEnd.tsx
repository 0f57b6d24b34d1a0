import { Button, TextField } from '@mui/material';
import { useState } from 'react';
import { closedMonthsFeed, getMonthEnd, month as monthField } from '#shared/reports/month-end';
import { useRows } from '#console/platform/hooks/use-feed';
import { useQuery } from '#console/platform/hooks/use-query';
import { Page } from '#console/ui/Page';
import { useUrlValues } from '#console/ui/PeriodPicker';
import { WhenLoaded } from '#console/ui/States';
import { ClosedMonth, ClosedMonths } from './ClosedMonths';
import { Review } from './Review';

function OpenMonth({ month }: { month: string | undefined }) {
  return (
    <WhenLoaded loaded={useQuery(getMonthEnd, { query: { month } })}>
      {(review) => <Review key={review.month} review={review} />}
    </WhenLoaded>
  );
}

export function MonthEnd() {
  const [params, set] = useUrlValues();
  const month = monthField.safeParse(params.get('month')).data;
  const [typed, setTyped] = useState<string>();
  const [checks, setChecks] = useState(0);
  const closings = useRows(closedMonthsFeed, {});

  const actions = (
    <>
      <TextField
        type="month"
        label="Another month"
        placeholder="YYYY-MM"
        value={typed ?? month ?? ''}
        onChange={({ target: { value } }) => {
          setTyped(value);
          if (monthField.safeParse(value).success) set({ month: value });
        }}
        onBlur={() => setTyped(undefined)}
        sx={{ width: 190 }}
        slotProps={{ inputLabel: { shrink: true } }}
      />
      <Button variant="outlined" onClick={() => setChecks(checks + 1)}>
        Check again
      </Button>
    </>
  );
  return (
    <Page
      title="Month end"
      subtitle="Closing a month fixes its figures for good, and makes its audit pack."
      actions={actions}
    >
      <WhenLoaded loaded={closings}>
        {(all) => {
          const closed = all.find((each) => each.month === month && each.status === 'closed');
          return (
            <>
              {closed ? (
                <ClosedMonth {...closed} />
              ) : (
                <OpenMonth key={`${checks} ${all.length}`} month={month} />
              )}
              {all.length > 0 && <ClosedMonths closings={all} />}
            </>
          );
        }}
      </WhenLoaded>
    </Page>
  );
}
