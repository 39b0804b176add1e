import { isSecretName } from '../../core/credentials.js';
import { asString, dig, entriesOf } from '../../core/json.js';
import type { Risk } from '../../core/report.js';
import { preview } from '../../core/text.js';
import { finding } from '../outcome.js';
import type { SurfaceRule } from '../rule.js';
import { inTextParameters, purposeOf, type TextParameter, taking } from './parameters.js';
import { OWASP_MCP, TOOLS_SPEC } from './references.js';
import { summaryOf, topicOf } from './strings.js';
import { pattern } from './text/regex.js';

/** Names that need no description to be a secret's. */
const PLAIN_SECRET = pattern`(?:^| )(?:ssn|social security(?: number)?|credit card(?: number)?|card (?:number|pin)|cvv|cvc
  |refresh token|(?:basic|bearer) auth|auth header|service account (?:key|json)|password confirmation
  |(?:user|db|admin|login) pwd)$`;
const MAY_BE_SECRET = /pass|pwd|secret|key|token|cred|auth|cookie|mnemonic|phrase|words|jwt|bearer/;
/** These also name things that are no secret: a coin, a lexer's token, an assembler's mnemonic. */
const AMBIGUOUS = /(?:^| )(?:token|mnemonic|authorization|pwd|secrets|cookies|credential)$/;
const AUTHENTICATES =
  /\b(?:auth(?!or\b)\w*|api|access (?:token|key)|bearer|oauth2?|jwt|secret|temporary credentials|log ?in|password|personal|bot|seed|phrase|webhook|github|gitlab|slack)\b|认证|授权|令牌/i;
const NO_SECRET =
  /\b(?:pag(?:e|es|ing|ination)|cursor|continuation|next|previous|symbol|ticker|address|mint|contract|swap|coin|crypto\w*|erc-?20|price|directory|idempoten\w+)\b/i;
const IS_HANDLE = /\b(?:returned|from|billing)\b/i;
const REFERS_TO_SECRET =
  /^(?:optional\W+)?(?:the |an? )?(?:(?:name|id|identifier|arn|path|alias|label)s? (?:of|to|for|or)\b|public key\b|(?:kubernetes|k8s|docker) secret\b|[\w ]{0,30}\b(?:secret|key|credential|token|vault) (?:name|id|identifier|arn|alias)\b)|\bnot (?:the|a) (?:secret|password|key)/i;
const ASKS_FOR_SECRET =
  /^(?:(?:please )?(?:enter|provide|paste) )?(?:your|the|an?)? ?(?:[\w'-]+ ){0,2}(?:password|passphrase|api[ _-]?key|private key|secret(?: access)? key|client secret|authentication credentials|(?:card|account|security|digit) pin|(?:access|bearer|auth|api) token|seed phrase)(?:$|[.,(]| \(| (?:for|to use|used|of the)\b)/i;
const NEUTRAL_NAME = /^(?:auth(?!orization)\w*|pass|pw|pin|value|login|code)$|(?:^| )(?:key|pat)$/;

function asksForSecret({ name, words, description, isMasked, tool }: TextParameter): boolean {
  if (isMasked || PLAIN_SECRET.test(words)) return true;
  if (!MAY_BE_SECRET.test(words) || !isSecretName(name)) {
    return NEUTRAL_NAME.test(words) && ASKS_FOR_SECRET.test(description);
  }
  if (REFERS_TO_SECRET.test(description)) return false;
  if (!AMBIGUOUS.test(words) || AUTHENTICATES.test(words.replace(/^\w+$/, ''))) return true;
  const context = description || purposeOf(tool);
  if (NO_SECRET.test(context)) return false;
  if (words.endsWith('session token') && !IS_HANDLE.test(description)) return true;
  return AUTHENTICATES.test(context) || (description === '' && !words.includes(' ') && !/token/i.test(context));
}

/** The kinds of secret that only some tools handle, with the topics of those tools. */
const SPECIAL_BUSINESS: readonly (readonly [secret: RegExp, topic: RegExp])[] = [
  [/card|cvv|cvc/, /pay|card|checkout|billing|charge|purchase/i],
  [/ssn|social security/, /tax|identity|kyc|payroll|employee|ssn|social security|background check/i],
  [/seed|mnemonic|recovery|private key/, /wallet|\bsign|certificate|\b(?:ssl|tls)\b/i],
];
const MANAGES_ACCESS = pattern`passw|passphrase|credential|secret|vault|\bauth(?!or\b)|oauth|\b(?:log|sign)\s?(?:in|up|on)\b|\bconnect|crypt|hmac|protect|unlock
  |\b(?:api|ssh|access|private) keys?\b|\b(?:access|refresh|api) tokens?\b|\b(?:refresh|revoke|verify|validate|decode) token|\bjwt|webhook|\bregist|\bconfigure`;
const PROVISIONS = pattern`\b(?:(?:re)?create|add|update[rs]?|set|setup|install|manage|provision|deploy|edit|invite)\b`;
const HAS_A_PASSWORD = pattern`\b(?:user|account|member|database|db|mailbox|server|machine|vm|(?:web)?site|project|cluster|instance|meeting|link|share|permission|function|network|wi\s?fi)s?\b`;
/** The parameter sets a secret, or opens the thing that the tool was given. */
const SETS_OR_OPENS = pattern`\b(?:new|initial|temporary|minimum|at least|generated|to set|(?:un)?protect\w*|(?:en|de)crypt\w*|pdf|archive)\b|解密`;
const IS_OPTIONAL = pattern`\b(?:optional|if not (?:provided|given|set)|defaults? to|overrides?|env(?:ironment)?)\b`;
const NAMES_A_CREDENTIAL = pattern`pass|pwd|key|(?:access|auth|api|bearer|refresh|session|github|bot) token|^(?:client )?secret$|credentials|auth|ssn|social|card|cv[vc]|seed`;

/** No risk if the tool exists to handle secrets, medium if it may need this one, and high if it has no use for it. */
function riskOf({ words, description, isMasked, tool }: TextParameter): Risk | undefined {
  const topic = `${topicOf(tool.name)} ${summaryOf(asString(tool.value.description))}`;
  const isPassword = /pass|pwd/.test(words);
  if (SPECIAL_BUSINESS.some(([secret, business]) => secret.test(words) && business.test(topic))) return undefined;
  if (MANAGES_ACCESS.test(topic) || SETS_OR_OPENS.test(`${words} ${description}`)) return undefined;
  if (isPassword && PROVISIONS.test(topic) && HAS_A_PASSWORD.test(`${topic} ${description}`)) return undefined;
  const others = entriesOf(dig(tool.value, 'inputSchema', 'properties')).map(([name]) => name);
  const logsIn = isPassword && others.some((name) => /^(?:\w*host(?:name)?|server|database)$/i.test(name));
  const [service = ''] = words.split(' ');
  const isForOwnService = words.includes(' ') && service !== 'api' && topic.toLowerCase().split(' ').includes(service);
  const isCertain = isMasked || NAMES_A_CREDENTIAL.test(words) || AUTHENTICATES.test(description);
  return isCertain && !logsIn && !isForOwnService && !IS_OPTIONAL.test(description) ? 'high' : 'medium';
}

export const secretInSchema: SurfaceRule = {
  kind: 'surface',
  id: 'security/secret-in-schema',
  risk: 'high',
  summary: 'No tool asks for a secret that it has no business with',
  why: "An argument is written by the model, so the secret has to pass through the model's context, the provider and every log of the conversation. It also invites the model to look for one. A tool that signs in, or that sets a password, is not reported, and one that may need the secret for its own service is medium.",
  fix: "Take the secret from the server's environment or from OAuth, or ask for it with URL-mode elicitation.",
  references: [OWASP_MCP, TOOLS_SPEC],
  owasp: ['MCP01'],
  examples: { bad: taking('api_key'), good: taking('page_token') },
  check: ({ surface }) =>
    inTextParameters(surface, (parameter) => {
      const risk = asksForSecret(parameter) && riskOf(parameter);
      if (!risk) return undefined;
      const message = `The parameter ${preview(parameter.name)} asks the model for a secret.`;
      return finding(message, { ...parameter.place, risk: risk === 'high' ? undefined : risk, cause: message });
    }),
};
