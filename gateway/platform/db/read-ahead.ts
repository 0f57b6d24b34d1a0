// A kind of command nearly always makes the same reads in the same order, so they need not each wait for the last.
import type { CompiledQuery } from 'kysely';
import type { QueryResult } from './pool.js';
import type { Argument, PlainRead } from './precompiled.js';

interface Step {
  readonly text: string;
  /** For a plain read of which each argument was null, or the id at this place among the command's. */
  readonly guess?: { readonly given: PlainRead['given']; readonly places: readonly number[] };
}

/** What the last command of one kind did. */
export interface Habit {
  steps: readonly Step[];
}

const MOST_STEPS = 80;
const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/;

const isPlainRead = (query: CompiledQuery): query is PlainRead => 'given' in query;

/**
 * Sends, behind a statement, the plain reads that followed it last time. An answer is used only for that very query,
 * and only if nothing else was asked for in between. So the database runs the command's statements in the command's
 * order, and a wrong guess costs a read and changes nothing.
 */
export class ReadAhead {
  private readonly ids: Argument[] = [null];
  private readonly steps: Step[] = [];
  private ahead: { query: PlainRead; answer: Promise<QueryResult> }[] = [];

  constructor(
    private readonly habit: Habit,
    values: readonly unknown[],
  ) {
    this.know(values);
  }

  /** For a statement that is not sent yet. */
  pass(query: CompiledQuery): void {
    this.note(query);
    this.ahead = [];
  }

  ask(query: CompiledQuery, send: (query: CompiledQuery) => Promise<QueryResult>): Promise<QueryResult> {
    this.note(query);
    const place = this.ahead.findIndex(
      (each) =>
        each.query.sql === query.sql &&
        each.query.parameters.every((value, at) => value === query.parameters[at]),
    );
    const early = this.ahead.splice(0, place + 1).at(-1);
    if (early) return early.answer;

    const answer = send(query);
    this.ahead = this.followersOf(query.sql).map((each) => ({ query: each, answer: send(each) }));
    for (const each of this.ahead) each.answer.catch(() => undefined);
    return answer;
  }

  /** Call it when the command has succeeded. */
  learn(): void {
    this.habit.steps = this.steps;
  }

  private know(values: readonly unknown[]): void {
    for (const value of values)
      if (typeof value === 'string' && UUID.test(value) && !this.ids.includes(value)) this.ids.push(value);
  }

  private note(query: CompiledQuery): void {
    if (this.steps.length >= MOST_STEPS) return;
    const guess = isPlainRead(query)
      ? { given: query.given, places: query.args.map((each) => this.ids.indexOf(each)) }
      : undefined;
    this.steps.push({ text: query.sql, guess: guess?.places.includes(-1) ? undefined : guess });
    // Such as that of the company which it locks.
    if (query.parameters.length === 1) this.know(query.parameters);
  }

  private followersOf(text: string): PlainRead[] {
    if (this.steps.length >= MOST_STEPS) return [];
    const { steps } = this.habit;
    let times = this.steps.filter((step) => step.text === text).length;
    const place = steps.findIndex((step) => step.text === text && --times === 0);
    const followers: PlainRead[] = [];
    for (const { guess } of place < 0 ? [] : steps.slice(place + 1)) {
      if (!guess?.places.every((at) => at < this.ids.length)) break;
      followers.push(guess.given(guess.places.map((at) => this.ids[at] ?? null)));
    }
    return followers;
  }
}
