// Keeps the address and the browser's Back in step with the screen.

/**
 * Note a screen's `link`, and the `request` that brings it back as it stands. Going to another
 * screen adds an entry, unless the browser has itself just gone there.
 */
export function remember({ screen, link, request }, isRestored) {
  const state = { screen, request };
  const address = link || location.pathname;
  const isSame = JSON.stringify(state) === JSON.stringify(history.state);
  if (isSame && new URL(address, location).href === location.href) return;
  try {
    if (isRestored || history.state?.screen === screen) history.replaceState(state, "", address);
    else history.pushState(state, "", address);
  } catch (error) {
    console.warn(error); // Safari allows only so many changes a minute.
  }
}

/** Return the request for the screen at which the browser now stands. */
export const requestForAddress = () => history.state?.request ?? ["open", location.search];
