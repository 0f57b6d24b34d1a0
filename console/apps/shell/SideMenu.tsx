import ExpandLess from '@mui/icons-material/ExpandLess';
import ExpandMore from '@mui/icons-material/ExpandMore';
import { Box, List, ListItem, ListItemButton, ListItemIcon, ListItemText, Typography } from '@mui/material';
import { memo, useEffect, useState } from 'react';
import { useDispatch } from 'react-redux';
import { Link, useLocation } from 'react-router-dom';
import { say, type Text } from '#shared/text/language';
import { isApplicant, useScreens, type MenuEntry } from '#console/platform/app-definition';
import { useAppState, useMay, useProfile, useServices } from '#console/platform/hooks/context';
import { countOpened, feedClosed } from '#console/platform/state/live';
import { useLanguage } from '#console/platform/text';
import { LOADING } from '#console/platform/loaded';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useShellText } from './messages';

const MAX_COUNT = 99;
/** A menu with more entries does not fit a small screen, so its groups fold. */
const MOST_UNFOLDED = 24;
const RECORD_ID = /[\da-f-]{36}$/;

/** The entries that the user may open, in the order of the route table. */
export function useMenu() {
  const may = useMay();
  const isApplying = isApplicant(useProfile());
  const language = useLanguage();
  const show = (text: Text | string = '') => (typeof text === 'string' ? text : say(text, language));
  return useScreens().flatMap(({ path, access, menu }) =>
    menu && may(access) && (isApplying || !menu.applicantsOnly)
      ? [{ ...menu, path, label: show(menu.label), group: show(menu.group) }]
      : [],
  );
}

function Count({ path, count: { feed, filter } }: { path: string; count: NonNullable<MenuEntry['count']> }) {
  const dispatch = useDispatch();
  useEffect(() => {
    dispatch(countOpened({ key: path, feed: feed.name, filter: { ...filter, limit: MAX_COUNT + 1 } }));
    return () => void dispatch(feedClosed(path));
  }, [dispatch, path, feed, filter]);
  useAside(useAppState(({ live }) => live.counts[path] ?? LOADING));
  return <Waiting paths={[path]} />;
}

/** How much waits behind these entries. */
function Waiting({ paths }: { paths: readonly string[] }) {
  const count = useAppState(({ live }) =>
    paths
      .map((path) => live.counts[path])
      .reduce((sum, each) => sum + (each?.state === 'ready' ? each.value : 0), 0),
  );
  const sx = {
    ml: 1,
    px: 0.75,
    flexShrink: 0,
    minWidth: 20,
    textAlign: 'center',
    borderRadius: 99,
    fontSize: 11,
    fontWeight: 700,
    lineHeight: '18px',
    bgcolor: 'warning.main',
    color: 'background.paper',
  };
  return count ? <Box sx={sx}>{count > MAX_COUNT ? `${MAX_COUNT}+` : count}</Box> : null;
}

const HEADING = { px: 1.5, fontSize: 11.5, fontWeight: 600, color: 'text.secondary' };

interface FoldProps {
  readonly group: string;
  readonly paths: readonly string[];
  readonly isOpen: boolean;
  readonly onToggle: () => void;
}

function Fold({ group, paths, isOpen, onToggle }: FoldProps) {
  const Arrow = isOpen ? ExpandLess : ExpandMore;
  return (
    <ListItemButton
      aria-expanded={isOpen}
      onClick={onToggle}
      sx={{ ...HEADING, mt: 0.5, py: 0.75, pr: 0.5, borderRadius: 1 }}
    >
      <Box sx={{ flex: 1 }}>{group}</Box>
      {!isOpen && <Waiting paths={paths} />}
      <Arrow sx={{ ml: 0.5, fontSize: 16 }} />
    </ListItemButton>
  );
}

const reveal = (link: HTMLElement | null) => link?.scrollIntoView({ block: 'nearest' });

interface EntryProps extends Pick<MenuEntry, 'icon' | 'count'> {
  readonly path: string;
  readonly label: string;
  readonly isCurrent: boolean;
  readonly onNavigate?: () => void;
}

/** An administrator has a hundred, and only two change with the route. */
const Entry = memo(function Entry({ path, label, icon: Icon, count, isCurrent, onNavigate }: EntryProps) {
  const dense = useServices().app === 'staff';
  return (
    <ListItem disablePadding>
      <ListItemButton
        component={Link}
        to={path}
        ref={dense && isCurrent ? reveal : undefined}
        selected={isCurrent}
        aria-current={isCurrent ? 'page' : undefined}
        onClick={onNavigate}
        sx={{ borderRadius: 1, px: 1.5, py: dense ? 0.125 : 0.5 }}
      >
        {Icon && (
          <ListItemIcon sx={{ minWidth: 32 }}>
            <Icon fontSize="small" />
          </ListItemIcon>
        )}
        <ListItemText primary={label} slotProps={{ primary: { sx: { fontWeight: 500 } } }} />
        {count && <Count path={path} count={count} />}
      </ListItemButton>
    </ListItem>
  );
});

export function SideMenu({ onNavigate }: { onNavigate?: () => void }) {
  const [entries, may] = [useMenu(), useMay()];
  const { pathname } = useLocation();
  const dense = useServices().app === 'staff';
  // A record lives under its list's path, or beside it as `deposit/{id}` does beside `deposit/history`.
  const current = entries
    .filter(
      ({ path }) => `${pathname}/`.startsWith(`${path}/`) || pathname.replace(RECORD_ID, 'history') === path,
    )
    .sort((a, b) => b.path.length - a.path.length)[0];

  const folds = dense && entries.length > MOST_UNFOLDED;
  // What the user opened or closed holds until the route leads into another group.
  const [toggled, setToggled] = useState({ within: current?.group, groups: [] as string[] });
  if (current && toggled.within !== current.group) setToggled({ within: current.group, groups: [] });
  const isOpen = (group: string) =>
    !folds || group === '' || (group === toggled.within) !== toggled.groups.includes(group);
  const toggle = (group: string) =>
    setToggled(({ within, groups }) => ({
      within,
      groups: groups.includes(group) ? groups.filter((each) => each !== group) : [...groups, group],
    }));

  return (
    <Box component="nav" aria-label={useShellText()('menu')} sx={{ p: 1 }}>
      {[...new Set(entries.map((entry) => entry.group))].map((group) => (
        <div key={group}>
          {group && folds && (
            <Fold
              group={group}
              paths={entries.filter((entry) => entry.group === group).map(({ path }) => path)}
              isOpen={isOpen(group)}
              onToggle={() => toggle(group)}
            />
          )}
          {group && !folds && (
            <Typography variant="body2" sx={{ ...HEADING, pt: 1.5, pb: 0.25 }}>
              {group}
            </Typography>
          )}
          <List dense disablePadding hidden={!isOpen(group)}>
            {entries
              .filter((entry) => entry.group === group)
              .map(({ path, label, icon, count }) => (
                <Entry
                  key={path}
                  {...{ path, label, icon, onNavigate }}
                  count={count && (!count.for || may(count.for)) ? count : undefined}
                  isCurrent={path === current?.path}
                />
              ))}
          </List>
        </div>
      ))}
    </Box>
  );
}
