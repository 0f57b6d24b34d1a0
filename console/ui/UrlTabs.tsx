import { Tab, Tabs } from '@mui/material';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';

export interface UrlTab {
  /** Its name in the URL, if not its place counted from 0. */
  readonly id?: string;
  readonly label: string;
  readonly content: ReactNode;
}

/** Tabs whose choice is `?tab=`, so that it survives a reload. One that is false is left out. */
export function UrlTabs({ tabs: given }: { tabs: readonly (UrlTab | false)[] }) {
  const [params, setParams] = useSearchParams();
  const tabs = given.filter((tab) => tab !== false).map((tab, place) => ({ id: String(place), ...tab }));
  const chosen = tabs.find(({ id }) => id === params.get('tab')) ?? tabs[0];
  return (
    <>
      <Tabs
        value={chosen?.id}
        variant="scrollable"
        onChange={(_, tab: string) => setParams({ tab }, { replace: true })}
        sx={{ flexShrink: 0, borderBottom: 1, borderColor: 'divider' }}
      >
        {tabs.map(({ id, label }) => (
          <Tab key={id} value={id} label={label} />
        ))}
      </Tabs>
      <TabContent key={chosen?.id}>{chosen?.content}</TabContent>
    </>
  );
}

/** Its key keeps one tab's state, such as a grid's, from passing to the next. */
function TabContent({ children }: { children: ReactNode }) {
  return children;
}
