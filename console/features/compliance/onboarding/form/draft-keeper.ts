import { BehaviorSubject, Subject } from 'rxjs';
import type { Problem } from '#shared/contract/refusal';
import { isSameAnswers, mergeAnswers } from '#shared/modules/compliance/onboarding/merge';
import type { Contents, FormSchema } from '#shared/modules/compliance/onboarding/form';

export interface Saved {
  readonly contents: Contents;
  readonly version: number;
}

/** What the server has yet to confirm. `sent` may have reached it with no answer coming back. */
export interface Unsaved {
  readonly base: Saved;
  readonly mine: Contents;
  readonly sent?: Contents;
}

export type DraftStatus =
  | { readonly is: 'saved' | 'saving' }
  | { readonly is: 'failed'; readonly problem: Problem }
  | { readonly is: 'clashing'; readonly theirs: Saved; readonly places: readonly string[] };

interface Ports {
  save(draft: Saved): Promise<Saved | { problem: Problem }>;
  load(): Promise<Saved | { problem: Problem }>;
  backUp(unsaved: Unsaved | undefined): void;
}

const SAVE_AFTER_MS = 1000;
const RETRY_AFTER_MS = 5000;

/** Saves answers as they are typed, one save at a time, and joins them with those of any other window. */
export class DraftKeeper {
  readonly status$ = new BehaviorSubject<DraftStatus>({ is: 'saved' });
  /** `mine` has taken in answers from elsewhere. */
  readonly replaced$ = new Subject<void>();
  mine: Contents;
  private base: Saved;
  private sent: Contents | undefined;
  private latest: Saved;
  private saving: Promise<boolean> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private isOpen = false;

  constructor(
    private readonly form: FormSchema,
    private readonly ports: Ports,
    stored: Saved,
    left: Unsaved | undefined,
  ) {
    [this.base, this.mine, this.sent] = [left?.base ?? stored, left?.mine ?? stored.contents, left?.sent];
    this.latest = stored;
    this.catchUp();
  }

  get version(): number {
    return this.base.version;
  }

  /** Returns the way to close it, which saves at once. */
  open(): () => void {
    this.isOpen = true;
    this.carryOn();
    return () => {
      this.isOpen = false;
      void this.flush();
    };
  }

  edit(mine: Contents): void {
    if (isSameAnswers(mine, this.mine)) return;
    this.mine = mine;
    this.carryOn();
  }

  /** The application as the server now has it. */
  receive(latest: Saved): void {
    if (latest.version <= this.latest.version) return;
    this.latest = latest;
    if (this.saving) return;
    this.catchUp();
    this.carryOn();
  }

  settleClash(winner: 'mine' | 'theirs'): void {
    this.catchUp(winner);
    this.carryOn();
  }

  /** Whether everything is then saved. */
  flush(): Promise<boolean> {
    clearTimeout(this.timer);
    this.timer = undefined;
    return (this.saving ??= this.saveAll().finally(() => (this.saving = undefined)));
  }

  private get isSaved(): boolean {
    return isSameAnswers(this.mine, this.base.contents) && this.sent === undefined;
  }

  private catchUp(winner?: 'mine' | 'theirs'): void {
    const theirs = this.latest;
    if (theirs.version === this.base.version) return;
    const base = this.sent && isSameAnswers(this.sent, theirs.contents) ? this.sent : this.base.contents;
    const [first, second] = winner === 'theirs' ? [theirs.contents, this.mine] : [this.mine, theirs.contents];
    const { merged, clashes: places } = mergeAnswers(this.form, base, first, second);
    if (places.length > 0 && !winner) return this.status$.next({ is: 'clashing', theirs, places });

    const isReplaced = !isSameAnswers(merged, this.mine);
    [this.base, this.mine, this.sent] = [theirs, merged, undefined];
    this.status$.next({ is: 'saving' });
    if (isReplaced) this.replaced$.next();
  }

  private backUp(): void {
    this.ports.backUp(this.isSaved ? undefined : { base: this.base, mine: this.mine, sent: this.sent });
  }

  private carryOn(): void {
    this.backUp();
    const { is } = this.status$.value;
    if (is === 'clashing' || this.saving) return;
    if (this.isSaved) return this.status$.next({ is: 'saved' });
    if (is === 'saved') this.status$.next({ is: 'saving' });
    this.timer ??= setTimeout(() => void this.flush(), this.isOpen ? SAVE_AFTER_MS : 0);
  }

  private async saveAll(): Promise<boolean> {
    while (!this.isSaved && this.status$.value.is !== 'clashing') {
      const problem = await this.saveOnce();
      if (problem) return this.fail(problem);
      this.catchUp();
      this.backUp();
    }
    if (this.isSaved && this.status$.value.is !== 'clashing') this.status$.next({ is: 'saved' });
    return this.status$.value.is === 'saved';
  }

  private async saveOnce(): Promise<Problem | undefined> {
    const [contents, unanswered] = [this.mine, this.sent];
    this.sent = contents;
    this.backUp();
    let reply = await this.ports.save({ contents, version: this.base.version });
    if (!('problem' in reply)) {
      [this.base, this.sent] = [{ contents, version: reply.version }, undefined];
      if (reply.version > this.latest.version) this.latest = this.base;
      return undefined;
    }
    const { problem } = reply;
    if (problem.code !== 'changedSinceRead') return problem;
    this.sent = unanswered;
    reply = await this.ports.load();
    if ('problem' in reply) return reply.problem;
    this.latest = reply;
    return reply.version === this.base.version ? problem : undefined;
  }

  private fail(problem: Problem): false {
    this.status$.next({ is: 'failed', problem });
    // It has been submitted or withdrawn, so these answers have nowhere to go.
    if (problem.code === 'wrongStatus') this.ports.backUp(undefined);
    const mayPass = problem.status === 0 || problem.status === 429 || problem.status >= 500;
    if (mayPass && this.isOpen) this.timer ??= setTimeout(() => void this.flush(), RETRY_AFTER_MS);
    return false;
  }
}
