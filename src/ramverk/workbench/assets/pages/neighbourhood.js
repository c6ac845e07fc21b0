// A sense among its SALDO neighbours: descriptors above it, and the senses that it describes below.

import { address, fill, h, svg } from "../dom.js";
import { placeLabel, senseName } from "../parts.js";

export function neighbourhood({ sense, ancestors, secondaries, siblings, children, child_count }) {
  const nodes = new Map();
  const node = (neighbour) => {
    const content = [senseName(neighbour.id), neighbour.placed.map(placeLabel)];
    const element =
      neighbour === sense
        ? h("span.node.centre", content)
        : h("a.node", { href: address("sense", { id: neighbour.id }) }, content);
    nodes.set(neighbour, element);
    return element;
  };
  const group = (label, senses) =>
    senses.length > 0 && h("div.group", h("span.caption", label), h("div", senses.map(node)));
  const [primary, ...higher] = ancestors;
  const below = group(
    child_count > children.length ? `Describes ${child_count} senses, among them` : "Describes",
    children,
  );
  const beside = group("Same primary descriptor", siblings);
  const canvas = svg("svg", { "aria-hidden": "true" });
  const view = h(
    "div.neighbourhood",
    canvas,
    h("div.secondaries", secondaries.map(node)),
    h("div.ancestors", higher.toReversed().map(node), primary && node(primary)),
    h("div.itself", node(sense)),
    h("div.beside", beside),
    h("div.below", below),
  );

  function edge(upper, lower, kind = "") {
    const [origin, from, to] = [view, upper, lower].map((element) => element.getBoundingClientRect());
    const [x1, y1] = [from.x + from.width / 2 - origin.x, from.bottom - origin.y];
    const [x2, y2] = [(lower === below ? from.x + from.width / 2 : to.x + to.width / 2) - origin.x, to.y - origin.y];
    return svg("path", { class: kind, d: `M${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}` });
  }

  new ResizeObserver(() => {
    const chain = [sense, ...ancestors].map((link) => nodes.get(link));
    fill(
      canvas,
      chain.slice(1).map((upper, at) => edge(upper, chain[at])),
      secondaries.map((secondary) => edge(nodes.get(secondary), chain[0], "secondary")),
      beside && edge(chain[1], beside),
      below && edge(chain[0], below),
    );
  }).observe(view);
  return [view, h("p.muted.small", "Solid lines lead up to primary descriptors, dashed ones to secondary.")];
}
