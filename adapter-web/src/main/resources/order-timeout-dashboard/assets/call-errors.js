// Translates the errors of calls to the shop. They are stored in English, and recognized by how they start.
import { t } from './language.js';

const KNOWN = Object.entries({
  redirect: /^(HTTP 3\d\d); redirects/,
  refused: /^connection refused/,
  timeout: /^timeout/,
  host: /^unknown host/,
  tls: /^TLS failed/,
  proxy: /^the proxy is unreachable/,
  protocol: /^no valid answer/,
  answer: /^the answer/,
  interrupted: /^it was interrupted/,
  stuck: /^too many earlier calls/,
  unreadable: /^the event cannot be read: (.*)/s,
});

/** Any other, such as a handler's exception, is the shop's own text and stays as it is. */
export function callError(text) {
  const [code, pattern] = KNOWN.find(([, start]) => start.test(text ?? '')) ?? [];
  return code ? t(`call.${code}`, { detail: text.match(pattern)[1] }, text) : text;
}
