import { Tab, Tabs } from '@mui/material';
import type { ReactNode } from 'react';
import { useSearchParams } from 'react-router-dom';

export interface UrlTab {
  readonly label: string;
  readonly content: ReactNode;
}

/** Tabs whose choice is `?tab=`, counted from 0, so that it survives a reload. */
export function UrlTabs({ tabs }: { tabs: readonly UrlTab[] }) {
  const [params, setParams] = useSearchParams();
  const asked = Number(params.get('tab'));
  const chosen = tabs[asked] ? asked : 0;
  return (
    <>
      <Tabs
        value={chosen}
        variant="scrollable"
        onChange={(_, tab: number) => setParams({ tab: String(tab) }, { replace: true })}
        sx={{ flexShrink: 0, borderBottom: 1, borderColor: 'divider' }}
      >
        {tabs.map(({ label }) => (
          <Tab key={label} label={label} />
        ))}
      </Tabs>
      <TabContent key={chosen}>{tabs[chosen]?.content}</TabContent>
    </>
  );
}

/** Its key keeps one tab's state, such as a grid's, from passing to the next. */
function TabContent({ children }: { children: ReactNode }) {
  return children;
}
