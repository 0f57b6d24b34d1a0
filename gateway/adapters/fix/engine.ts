// jspurefix is optional, so the build cannot rely on its types. These are the parts of it that are used.
import type { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import type { Readable, Writable } from 'node:stream';
import { OperatorError } from '#gateway/platform/operator-error';
import { SOH } from './message.js';
import type { FixSettings } from './settings.js';

export interface View {
  checksum(): number;
  getString(tag: number): string | null;
}

type Sent = (error: Error | null, result: { header: { MsgSeqNum: number } | null }) => void;

interface Session extends EventEmitter {
  run(transport: object): Promise<unknown>;
  /** Logs out. */
  done(): void;
  requestStop(reason: string): void;
  send(type: string, body: object, sent?: Sent): void;
  onMsg(type: string, view: View): void;
}

interface Duplex {
  readonly readable: Readable;
  readonly writable: Writable;
  end(): void;
  destroy(): void;
}

interface Library {
  AsciiSession: new (config: object) => Session;
  AsciiSessionMsgFactory: new (description: object) => object;
  DefinitionFactory: new () => { getDefinitions(dictionary: string): Promise<object> };
  EmptyLogFactory: new () => object;
  JsFixConfig: new (
    factory: object,
    definitions: object,
    description: object,
    delimiter: number,
    logs: object,
  ) => object;
  MemorySessionStore: new (id: object) => object;
  MsgTransport: new (id: number, config: object, duplex: Duplex) => object;
  SessionContainer: new () => {
    newChild(description: object): object;
    registerSession(config: object, container: object): void;
  };
}

export interface Numbers {
  readonly nextOut: number;
  readonly nextIn: number;
}

export interface Engine {
  readonly Session: Library['AsciiSession'];
  /** What one connection needs, starting from these sequence numbers. */
  prepare(numbers: Numbers, duplex: Duplex): { config: object; transport: object };
}

function loadLibrary(): Library {
  try {
    const fromEngine = createRequire(createRequire(import.meta.url).resolve('jspurefix'));
    fromEngine('reflect-metadata');
    return fromEngine('./index.js') as Library;
  } catch (cause) {
    throw new OperatorError(
      'FIX_SESSIONS needs the optional package jspurefix. Install Crossrate again without --omit=optional.',
      { cause },
    );
  }
}

const dictionaries = new Map<string, Promise<object>>();

export async function loadEngine(settings: FixSettings): Promise<Engine> {
  const library = loadLibrary();
  const dictionary = settings.dictionary ?? 'qf44';
  const loading = dictionaries.get(dictionary) ?? new library.DefinitionFactory().getDefinitions(dictionary);
  dictionaries.set(dictionary, loading);
  const definitions = await loading;
  const description = {
    application: { type: 'initiator', name: settings.name, protocol: 'ascii', dictionary },
    BeginString: 'FIX.4.4',
    SenderCompId: settings.senderCompId,
    TargetCompID: settings.targetCompId,
    SenderSubID: settings.senderSubId,
    TargetSubID: settings.targetSubId,
    Username: settings.username,
    Password: settings.password,
    HeartBtInt: settings.heartbeatSeconds,
    ResetSeqNumFlag: settings.reset === 'onLogon',
  };

  return {
    Session: library.AsciiSession,
    prepare({ nextOut, nextIn }, duplex) {
      const delimiter = SOH.charCodeAt(0);
      const factory = new library.AsciiSessionMsgFactory(description);
      const config = new library.JsFixConfig(
        factory,
        definitions,
        description,
        delimiter,
        new library.EmptyLogFactory(),
      );
      // Nothing is ever resent, so the store keeps no messages.
      const start = { senderSeqNum: nextOut, targetSeqNum: nextIn, put: () => Promise.resolve() };
      const create = (id: object) => Object.assign(new library.MemorySessionStore(id), start);
      Object.assign(config, { logDelimiter: delimiter, sessionStoreFactory: { create } });
      const system = new library.SessionContainer();
      system.registerSession(config, system.newChild(description));
      return { config, transport: new library.MsgTransport(0, config, duplex) };
    },
  };
}
