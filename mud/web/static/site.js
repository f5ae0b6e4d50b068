// Where this site is on its host, which a proxy may hide from the server.

/** Such as "/" or "/parlor/". */
export const sitePath = new URL("./", location.href).pathname;

/**
 * Returns the URL for a request that may set the cookie, which is to go to this site alone.
 * @param {string} relative
 */
export function doorURL(relative) {
  const url = new URL(relative, location.href);
  url.searchParams.set("path", sitePath);
  return url;
}
