// Finds CSS that is too new. It may stand inside @supports, or after a fallback in the same rule.

import { find, generate, parse, walk } from "css-tree";

import { allLacking, byName, data, lacking } from "./support.js";

// A page works as well without these.
const COSMETIC = new Set(["accent-color", "break-after", "break-before", "color-scheme", "cursor", "text-wrap"]);
// MDN lists these by their first use, in grids. Flex boxes got them later.
const FLEX_EDGE = /^(align|justify|place)-\w+: (start|end)$/;

const { properties, selectors, types, "at-rules": atRules } = data.css;
const functions = byName(types);
const unit = (name) =>
  Object.values(types.length).find((each) => each.__compat?.description?.includes(`>${name}<`));

// A browser drops a whole rule for one unknown selector. If each of them is about the focus ring,
// only our ring is lost, and the browser draws its own.
const isFocusRing = (rule) =>
  rule?.prelude.children.toArray().every((selector) => generate(selector).includes(":focus-visible"));

// What stands in `@supports not` is meant for old browsers, so it is checked.
const isGuard = (node) =>
  node.type === "Atrule" && node.name === "supports" && !generate(node.prelude).startsWith("not");

// A value with var() replaces its fallback even in a browser that cannot use it.
const hasVariable = (declaration) => find(declaration, (node) => node.name === "var");

/** Return a node's feature as [name, the browsers that lack it]. */
function featureOf(node, { rule, declaration, function: inFunction }) {
  const property = properties[declaration?.property];
  switch (node.type) {
    case "Atrule":
      return [`@${node.name}`, lacking(atRules[node.name])];
    case "Feature":
      return [node.name, lacking(atRules.media[node.name])];
    case "FeatureRange":
      return ["a range in a query", lacking(atRules.media.range_syntax)];
    case "NestingSelector":
      return ["nesting", lacking(selectors.nesting)];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      if (node.name === "focus-visible" && isFocusRing(rule)) return [];
      return [`:${node.name}`, node.name.startsWith("-") ? [] : lacking(selectors[node.name])];
    case "Nth":
      return ["`of` in :nth-child()", node.selector ? lacking(selectors["nth-child"].of_syntax) : []];
    case "Function":
      return [`${node.name}()`, allLacking(functions.get(node.name))];
    case "Dimension":
      return [node.unit, lacking(unit(node.unit))];
    case "Identifier":
      if (FLEX_EDGE.test(`${declaration?.property}: ${node.name}`)) {
        return [node.name, lacking(properties["align-content"].start)];
      }
      return [node.name, lacking(property?.[node.name] ?? types.global_keywords[node.name])];
    case "Operator":
      return ["alternative text", node.value === "/" && !inFunction ? lacking(property?.alt_text) : []];
    default:
      return [];
  }
}

export function checkStyles(source, report, context = "stylesheet") {
  const onParseError = (error) => report(error.line, error.message, ["the parser"]);
  const tree = parse(source, { context, positions: true, parseCustomProperty: true, onParseError });
  walk(tree, function (node) {
    if (isGuard(node) || (node.type === "AtrulePrelude" && this.atrule.name === "supports")) return walk.skip;
    const { line } = node.loc?.start ?? {};
    if (node.type === "Rule" && this.rule) report(line, "nesting", lacking(selectors.nesting));
    if (node.type !== "Declaration") return report(line, ...featureOf(node, this));

    const siblings = this.block.children.toArray();
    const earlier = siblings.slice(0, siblings.indexOf(node)).map((each) => each.property);
    const hasFallback = earlier.includes(node.property) && !hasVariable(node);
    if (hasFallback || COSMETIC.has(node.property)) return walk.skip;
    const prefixes = ["-webkit-", "-moz-"].filter((prefix) => earlier.includes(prefix + node.property));
    if (!node.property.startsWith("-")) report(line, node.property, lacking(properties[node.property], { prefixes }));
  });
}
