import { Tab, Tabs } from '@mui/material';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';

type Entry = readonly [key: string, label: string, content: ReactNode];

/** Tabs whose choice lives in the URL, as `tab`. An entry that is false is left out. */
export function UrlTabs({ tabs }: { tabs: readonly (Entry | false)[] }) {
  const [params, setParams] = useSearchParams();
  const shown = tabs.filter((tab) => tab !== false);
  const current = shown.find(([key]) => key === params.get('tab')) ?? shown[0];
  return (
    <>
      <Tabs
        value={current?.[0]}
        variant="scrollable"
        onChange={(_, tab: string) => setParams({ tab }, { replace: true })}
        sx={{ flexShrink: 0 }}
      >
        {shown.map(([key, label]) => (
          <Tab key={key} value={key} label={label} />
        ))}
      </Tabs>
      {current?.[2]}
    </>
  );
}
