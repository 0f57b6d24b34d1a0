import type { Audience } from '#shared/access/permissions';
import type { Endpoint, Paging, ParsedInputOf, ReplyOf } from '#shared/contract/endpoint';
import type { Feed, ParsedFilterOf } from '#shared/contract/feed';
import type { SignedInUser, User } from '../actor.js';
import type { CommandContext, ReadContext } from '../commands/context.js';
import { findRow, Selection } from '../feeds/selection.js';
import type { FeedSource, SourceRecord } from '../feeds/source.js';
import type { FileContent, FileStream } from '../files/file.js';

type Input<E extends Endpoint> = ParsedInputOf<E> &
  (E extends { uploads: object } ? { files: FileContent[] } : unknown);
type Result<E extends Endpoint> = E['reply'] extends 'file' ? FileContent : ReplyOf<E, Audience>;

export interface Page {
  readonly rows: readonly unknown[];
  readonly paging: Paging;
}

/** A caller who need not be signed in. The tenant comes from the host name. */
export interface Visit {
  readonly tenantId: string;
  readonly address: string;
  readonly userAgent: string;
}

/** For checking a signature, which covers the body as it was sent. */
export interface Wire {
  readonly rawBody: Buffer;
  header(name: string): string | undefined;
}

/** A signed-in caller, whose route opens its own transactions. */
export interface Call extends Visit {
  readonly actor: SignedInUser;
  read<Result>(query: (context: ReadContext<SignedInUser>) => Promise<Result>): Promise<Result>;
  run<Result>(command: (context: CommandContext<SignedInUser>) => Promise<Result>): Promise<Result>;
}

/** A signed-in caller, before the route's own transaction. */
export interface Reader<Who extends User = User> {
  readonly tenantId: string;
  readonly actor: Who;
  readonly read: <Result>(query: (context: ReadContext<Who>) => Promise<Result>) => Promise<Result>;
}

export type Route = {
  readonly endpoint: Endpoint;
  readonly worksAtAnyTime?: true;
  /** What it returns is given to `serve` as the input. */
  prepare?(reader: Reader, input: never): Promise<unknown>;
} & (
  | { readonly kind: 'read'; serve(context: ReadContext<SignedInUser>, input: never): unknown }
  | { readonly kind: 'command'; serve(context: CommandContext<SignedInUser>, input: never): unknown }
  | { readonly kind: 'confidential'; serve(call: Call, input: never): unknown }
  | { readonly kind: 'public'; serve(visit: Visit, input: never, wire: Wire): unknown }
);

/** Lets a command run while the clock is in doubt. It is for those that let people in, or that stop something. */
export const atAnyTime = (route: Route): Route => ({ ...route, worksAtAnyTime: true });

/** Runs in one read-only transaction. */
export function read<E extends Endpoint>(
  endpoint: E,
  serve: (context: ReadContext<SignedInUser>, input: Input<E>) => Result<E> | Promise<Result<E>>,
): Route {
  return { kind: 'read', endpoint, serve };
}

/** Runs through the command runner, with the request's `Idempotency-Key`. */
export function command<E extends Endpoint>(
  endpoint: E,
  serve: (context: CommandContext<SignedInUser>, input: Input<E>) => Result<E> | Promise<Result<E>>,
): Route {
  return { kind: 'command', endpoint, serve };
}

/** A read after slow work, such as a call to another system, that no transaction may wait for. */
export function preparedRead<E extends Endpoint, Ready>(
  endpoint: E,
  prepare: (reader: Reader, input: Input<E>) => Promise<Ready>,
  serve: (context: ReadContext<SignedInUser>, ready: Ready) => Promise<Result<E>>,
): Route {
  return { kind: 'read', endpoint, prepare, serve };
}

/** The same for a command. The work is done again when a request is repeated, so it must change nothing. */
export function preparedCommand<E extends Endpoint, Ready>(
  endpoint: E,
  prepare: (reader: Reader, input: Input<E>) => Promise<Ready>,
  serve: (context: CommandContext<SignedInUser>, ready: Ready, input: Input<E>) => Promise<Result<E>>,
): Route {
  return {
    kind: 'command',
    endpoint,
    prepare: async (reader, input: Input<E>) => [await prepare(reader, input), input],
    serve: (context, [ready, input]: [Ready, Input<E>]) => serve(context, ready, input),
  };
}

/** A command whose reply is the record that it returns, as the caller now sees it in the feed. */
export function commandOn<E extends Endpoint, F extends Feed & { row: E['reply'] }, R extends SourceRecord>(
  source: FeedSource<F, R>,
  endpoint: E,
  serve: (context: CommandContext<SignedInUser>, input: Input<E>) => Promise<{ id: string }>,
): Route {
  return {
    kind: 'command',
    endpoint,
    serve: async (context, input: Input<E>) => findRow(context, source, (await serve(context, input)).id),
  };
}

/** For a call that carries a password, a code or a token. Neither its reply nor a digest of its input is stored. */
export function confidential<E extends Endpoint>(
  endpoint: E,
  serve: (call: Call, input: Input<E>) => Promise<Result<E>>,
): Route {
  return { kind: 'confidential', endpoint, serve };
}

/** A download too large to hold. It reads a page at a time, so that a slow reader never holds a transaction open. */
export function streamed<E extends Endpoint & { reply: 'file' }>(
  endpoint: E,
  serve: (call: Call, input: Input<E>) => FileStream | Promise<FileStream | FileContent>,
): Route {
  return { kind: 'confidential', endpoint, serve };
}

/** Opens its own transactions, if any. Its reply is never stored, so it may hold a secret. */
export function unauthenticated<E extends Endpoint & { access: 'public' }>(
  endpoint: E,
  serve: (visit: Visit, input: Input<E>, wire: Wire) => Result<E> | Promise<Result<E>>,
): Route {
  return { kind: 'public', endpoint, serve };
}

export function readOne<F extends Feed, R extends SourceRecord>(
  source: FeedSource<F, R>,
  endpoint: Endpoint & { reply: F['row'] },
): Route {
  return {
    kind: 'read',
    endpoint,
    serve: (context, input: { params: { id: string } }) => findRow(context, source, input.params.id),
  };
}

export function readList<F extends Feed, R extends SourceRecord>(
  source: FeedSource<F, R>,
  endpoint: Endpoint & { reply: F['row']; paged: true },
): Route {
  async function serve(
    { tx, actor }: ReadContext<SignedInUser>,
    { query }: { query: ParsedFilterOf<F> & { after?: string; total?: boolean } },
  ): Promise<Page> {
    const selection = new Selection(source, actor, query);
    const { limit } = selection;
    const records = await selection.page(tx, limit + 1, query.after);
    const next = records.length > limit ? (records[limit - 1]?.id ?? null) : null;
    return {
      rows: records.slice(0, limit).map((record) => source.present(record, actor)),
      paging: { next, limit, total: query.total ? await selection.count(tx) : undefined },
    };
  }
  return { kind: 'read', endpoint, serve };
}
