// Calls the service, with the API key if it wants one.
import { parseJson } from './json.js';
import { askForKey, storedKey } from './key.js';
import { t } from './language.js';
import { query } from './router.js';
import { isRefusedByLogin, shopHeaders, shopPath, shopRedirects } from './shop.js';

const TIMEOUT_MS = 15_000;

/** A failed call. Its message is in the reader's language, made from the problem's code and arguments. */
class CallError extends Error {
  constructor({ code, status, detail, arguments: { field, cause } = {} }) {
    // A detail starts with its field's name, which the reader knows by its label.
    const rule = detail?.replace(`${field} `, '');
    const values = { code, status, detail, rule, field: t(`filter.${field}`, {}, field ?? code), store: t(`store.${cause}`) };
    super(t(`error.${code}.${field}`, values, t(`error.${code}`, values, t('error.other', values))));
    this.code = code;
    this.status = status;
    this.isLockedOut = ['signed_out', 'access_denied'].includes(code);
    this.isOutage = this.isLockedOut || ['unreachable', 'no_problem', 'store_unavailable'].includes(code);
    this.cure = t(cause ? `store.cure.${cause}` : `error.cure.${code}`, {}, '');
  }
}

function unreachable() {
  throw new CallError({ code: 'unreachable' });
}

export async function call(method, path, body) {
  const key = storedKey();
  const response = await fetch(`v1/${path}`, {
    method,
    headers: { ...shopHeaders(), ...(key && { Authorization: `Bearer ${key}` }), ...(body && { 'Content-Type': 'application/json' }) },
    body: body && JSON.stringify(body),
    redirect: shopRedirects(),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch(unreachable);
  if (isRefusedByLogin(response)) throw new CallError({ code: 'signed_out' });
  if (response.status === 401) {
    await askForKey(key);
    return call(method, path, body);
  }
  if (response.status === 204) return null;
  if (response.ok) return parseJson(await response.text().catch(unreachable));
  // A proxy in between may answer with a page of its own.
  const problem = await response.json().catch(() => null);
  throw new CallError(problem?.code ? problem : { code: 'no_problem', status: response.status });
}

export const get = (path, params = {}) => call('GET', path + query(params));
export const post = (path, body) => call('POST', path, body);

/**
 * Joins the segments of a path, each percent-encoded. A browser would resolve "." and "..", and no id is dots alone.
 */
export function path(...steps) {
  if (steps.some((step) => /^\.*$/.test(step ?? ''))) throw new CallError({ code: 'not_found', status: 404 });
  return shopPath(steps.map(encodeURIComponent).join('/'));
}
