// What every module needs of the page. Text is only ever set as text.

export const byId = (id) => document.getElementById(id);

/** The site's files and parts, as the builder listed them, and its address. */
export const site = { ...JSON.parse(byId("site").textContent), root: new URL(".", location).href };

export const currentScreen = () => document.body.dataset.screen;

/** Make an element of `[tag, attributes, children]`, the form in which Python sends one. */
export function built(node) {
  if (typeof node === "string") return node;
  const [tag, attributes, children] = node;
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  // The page's security policy allows no style attribute.
  const { colour, left, svg } = element.dataset;
  if (colour) element.style.setProperty("--colour", colour);
  if (left) element.style.left = left;
  if (svg) element.append(parsedSvg(svg));
  element.append(...children.map(built));
  return element;
}

export const parsedSvg = (text) =>
  new DOMParser().parseFromString(text, "image/svg+xml").documentElement;

/** Use localStorage, which a browser may refuse. Then this returns undefined. */
export function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
