// Inside a shop, calls pass through the shop's own server and login. The dashboard marks its replies there, and the jar marks none.
import { byId } from './dom.js';

let inShop = false;
let csrf = {};

/** Asking for JSON keeps Spring Security from sending the reader to this call after signing in. */
export const shopHeaders = () => inShop && { Accept: 'application/json', 'Order-Timeout-Page': 'true', ...csrf };

/** A shop's server refuses / \ % and ; in a path, even encoded. So they are encoded with $ in place of %, as is $ itself. */
export const shopPath = (path) => (inShop ? path.replace(/%(2F|5C|25|3B|24)/g, '$$$1') : path);

/** A login redirects to its form, perhaps on another site. */
export const shopRedirects = () => (inShop ? 'manual' : 'follow');

/** Learns from each reply. A login may refuse with a redirect, whose status reads 0, or even with 200. */
export function isRefusedByLogin({ headers, status }) {
  if (!headers.has('Order-Timeout-Access')) return inShop && [0, 200, 401, 403].includes(status);
  inShop = true;
  byId('api-link').hidden = true;
  const [name, token] = headers.get('Order-Timeout-Csrf')?.split(' ') ?? [];
  if (token) csrf = { [name]: token };
  return false;
}
