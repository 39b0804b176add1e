export const RATE_LIMITED = 'the server limits the rate of requests';

export const RATE_LIMIT_WORDING =
  /\b(?:HTTP|status|code|error)\W{1,8}429\b|rate.?limit(?:ed|.(?:exceeded|reached|hit|error))|(?:exceeded|hit) (?:\w+ ){0,3}rate limit|too many requests|quota exceeded/i;

/** The waits before each retry of a rate-limited request. */
export const BACKOFF_MS = [250, 500, 1000, 2000];

/** MCP has no error code for a rate limit, so outside HTTP only an error's words tell of one. */
export function tellsOfRateLimit(errorText: unknown): boolean {
  return typeof errorText === 'string' && RATE_LIMIT_WORDING.test(errorText.slice(0, 2000));
}
