import { dig } from '../../core/json.js';
import { LATEST_STATELESS, specUrl } from '../../core/revisions.js';
import { preview } from '../../core/text.js';
import type { Exchange } from '../../protocol/exchange.js';
import { type Finding, finding } from '../outcome.js';
import type { TrafficRule } from '../rule.js';
import { isToken } from './shapes/validator.js';
import { isDuring, notificationsNamed, type Received } from './support/recorded.js';

function judgeProgress(notices: readonly Received[]): Finding[] {
  const links = [...new Set(notices.map(({ link }) => link))];
  const tokenOf = ({ params }: Exchange): unknown => dig(params, '_meta', 'progressToken');
  const asking = new Map(
    links.map((link) => [link, link.exchanges.filter((exchange) => tokenOf(exchange) !== undefined)]),
  );
  const reached = new Map<Exchange, number>();
  return notices.flatMap((notice) => {
    const { frame, message, link } = notice;
    const [token, progress] = [dig(message, 'params', 'progressToken'), dig(message, 'params', 'progress')];
    if (!isToken(token) || typeof progress !== 'number') return [];
    // The token of a call that started a task lasts as long as the task.
    const isRunning = (exchange: Exchange): boolean =>
      exchange.params?.task !== undefined || isDuring(exchange, notice);
    const request = asking.get(link)?.find((exchange) => tokenOf(exchange) === token && isRunning(exchange));
    if (!request)
      return [finding(`Progress names the token ${preview(token)}, which no running request has`, { frame })];
    const before = reached.get(request) ?? Number.NEGATIVE_INFINITY;
    reached.set(request, progress);
    return progress > before
      ? []
      : [finding(`Progress went from ${before} to ${progress}`, { frame, pointer: '/progress' })];
  });
}

export const progress: TrafficRule = {
  kind: 'traffic',
  id: 'compliance/progress',
  risk: 'high',
  summary: 'Progress rises, and belongs to a running request',
  why: 'Clients report a token that they do not know as an error, and draw a bar from the values.',
  fix: "Send progress only with the request's own `progressToken`, before its answer, and with a higher value each time.",
  references: [specUrl(LATEST_STATELESS, 'basic/patterns/progress#behavior-requirements')],
  requirements: ['progress-known-token', 'progress-increases', 'http-sse-related-only'],
  examples: { bad: '← progress 50\n← progress 20', good: '← progress 20\n← progress 50' },
  check: (context) => judgeProgress(notificationsNamed(context, 'notifications/progress')),
};
