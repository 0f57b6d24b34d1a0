import { mergeMap, retry, timer, type Observable } from 'rxjs';
import type { Frame } from '#shared/contract/feed';
import { notificationsFeed } from '#shared/modules/parties/notifications/contract';
import { applyFrame } from '#streams/live/follow';
import type { AppEpic } from '../services';
import { toastShown } from '../state/display';
import { notificationsChanged, type Notification } from '../state/live';
import { currentLanguage } from '../text';
import { follow } from './feeds';
import { whileSignedIn } from './signed-in';

const REQUEST = { key: 'notifications', feed: notificationsFeed.name, filter: { limit: 50 } };
const RETRY_AFTER_MS = 10_000;

/** Keeps the bell's list, and announces what arrives while the user is here. */
export const notificationsEpic: AppEpic = (_, state$, { app, transport, attention, scheduler }) =>
  whileSignedIn(state$, () =>
    (follow(transport, REQUEST) as Observable<Frame<Notification>>).pipe(
      retry({ delay: () => timer(RETRY_AFTER_MS, scheduler) }),
      mergeMap((frame) => {
        const { live, display } = state$.value;
        const changed = notificationsChanged([...applyFrame(live.notifications, frame)]);
        const isNew = ({ id, read }: Notification) =>
          !read && !live.notifications.some((known) => known.id === id);
        const arrived = frame.kind === 'delta' ? frame.upserts.filter(isNew) : [];
        const news = arrived.find((each) => each.urgent) ?? arrived[0];
        if (!news) return [changed];

        const text = news.text[currentLanguage()];
        if (news.urgent && app === 'staff' && display.preferences.sound) attention.call(text);
        return [changed, toastShown({ text, tone: news.urgent ? 'warning' : 'info' })];
      }),
    ),
  );
