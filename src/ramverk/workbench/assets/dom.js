// Elements are only ever built here, and text only ever becomes text nodes.

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** h("a.chip", {href}, "text"). The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return dress(element, rest[0]?.constructor === Object ? rest.shift() : null, rest);
}

export function svg(tag, attributes, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
  return element;
}

export const joined = (items, separator = ", ") => items.flatMap((item, at) => (at ? [separator, item] : [item]));

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function address(page, parameters = {}) {
  const query = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)));
  return `#/${page}${query && "?"}${query}`;
}

/** Wraps an async function so that a call which a later one has overtaken never answers. */
export function latestOnly(fetcher) {
  let calls = 0;
  return async (...values) => {
    const call = ++calls;
    const result = await fetcher(...values);
    return call === calls ? result : new Promise(() => {});
  };
}
