import { ConnectionError } from '../../core/errors.js';
import { within } from '../../core/wait.js';
import { isDenied, isUnanswered, type Traffic } from '../../protocol/exchange.js';
import type { SecondClientFault } from '../../rules/rule.js';
import type { ServerUnderTest } from '../../session/server-under-test.js';
import type { Session } from '../../session/session.js';

/**
 * How long the first client stays open in case the second process is waiting for its lock. Three times the first one's
 * start-up time is added.
 */
const LOCK_WAIT_MS = 2000;

interface Attempt {
  /** Connected and listed. */
  readonly session?: Session;
  readonly failure?: string;
  readonly links: readonly Traffic[];
}

interface FirstClient {
  readonly session: Session;
  /** Whether it stays open while the second one connects. */
  readonly staysOpen: boolean;
  close(): Promise<void>;
}

/**
 * Connects and lists as another client. When that fails, one thing is changed at a time to find the cause: first the
 * earlier client is closed, and then the new one declares only what the earlier one did.
 */
export async function connectSecondClient(
  server: ServerUnderTest,
  main: Session,
  first: FirstClient,
): Promise<{ session?: Session; fault?: SecondClientFault }> {
  const asOther = (): Promise<Attempt> => attempt(server, main, () => server.connectAsOtherClient(main));
  const isBeside = first.staysOpen && first.session.connection.alive;
  if (!isBeside) await first.close();
  const wasLost = server.dialer.traffic.some(({ exchanges }) => exchanges.some(isUnanswered));
  const pending = asOther();
  if (isBeside) await within(LOCK_WAIT_MS + 3 * main.connection.startupMs, pending);
  const { alive, traffic } = first.session.connection;
  const closed = first.close();
  const initial = await pending;
  if (initial.session) {
    const fault = { cause: 'ends-first', reason: '', links: [], evidenceLink: traffic } as const;
    return { session: initial.session, fault: isBeside && !alive ? fault : undefined };
  }

  await closed;
  const alone = isBeside ? await asOther() : initial;
  const links = [...initial.links, ...alone.links];
  const faultOf = (cause: SecondClientFault['cause'], { failure = '', links: own }: Attempt): SecondClientFault => ({
    cause,
    reason: failure,
    links: alone.session ? initial.links : links,
    evidenceLink: own.at(-1),
  });
  if (alone.session) return { session: alone.session, fault: faultOf('beside', initial) };
  const isDeniedAccess = links.some(({ exchanges }) => exchanges.some(isDenied));
  const wasCut = links.some(({ wire }) => wire.limitExceeded);
  // A server whose first start took much of the time allowed may only have been slower this time.
  const wasSlow = alone.links.some(({ exchanges }) =>
    exchanges.some(({ reply }) => reply.kind === 'timeout' && main.connection.startupMs > reply.afterMs / 2),
  );
  if (isDeniedAccess || wasCut || wasSlow || server.signal.aborted)
    return { fault: { ...faultOf('unknown', alone), links: [] } };

  const control = await attempt(server, main, () => server.connect({ like: main.connection }));
  await control.session?.close();
  if (control.session) return { fault: faultOf('capabilities', alone) };
  links.push(...control.links);
  // A remote server is never restarted, so an earlier request may have crashed it. The cause is then unknown.
  return { fault: faultOf(wasLost && main.connection.http ? 'unknown' : 'again', control) };
}

async function attempt(server: ServerUnderTest, main: Session, connect: () => Promise<Session>): Promise<Attempt> {
  const start = server.dialer.traffic.length;
  const links = (): Traffic[] => server.dialer.traffic.slice(start);
  try {
    const session = await connect();
    const { gaps = [] } = await session.list(main.surface);
    const { connection } = session;
    // A list that the first client could not read either, or that only the other era fails, has a rule of its own.
    const isComparable = main.surface.gaps === undefined && connection.era === main.connection.era;
    const gap = isComparable ? gaps.find(({ cause }) => cause === 'failed') : undefined;
    if (!gap) return { session, links: links() };
    await session.close();
    return { failure: gap.reason, links: links() };
  } catch (error) {
    if (!(error instanceof ConnectionError)) throw error;
    return { failure: error.message, links: links() };
  }
}
