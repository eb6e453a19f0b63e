// Describes elements, and brings the document in line with a description. Elements that stay are kept, so an update
// disturbs neither the focus, a selection, nor an open <details>. A string only ever becomes a text node or an attribute.

const SVG = 'http://www.w3.org/2000/svg';
const drawn = new WeakMap();

/**
 * Describes an element, as in h('a.tab', { href }, 'Jobs'). A prop is an attribute, unless it is a handler such as
 * `onclick`, `model` for a custom element, or `key`, which tells the items of a list apart.
 */
export function h(selector, props, ...children) {
  return { selector, props: props ?? {}, children };
}

/** Makes the descriptions the children of `parent`. Arrays are flattened; null, undefined, false and '' are left out. */
export function render(parent, ...children) {
  const focused = document.activeElement;
  patchChildren(parent, children);
  if (focused !== document.activeElement && focused?.isConnected) {
    focused.focus({ preventScroll: true }); // Moving a row takes the focus from it.
  }
}

function patchChildren(parent, children) {
  const wanted = withKeys(children);
  const nodes = new Map();
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (wanted.has(key)) {
      nodes.set(key, node);
    } else if (key !== undefined) {
      node.remove();
    }
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = nodes.get(key) ?? create(parent, child);
    if (node === next) {
      next = node.nextSibling;
    } else {
      parent.insertBefore(node, next);
    }
    patch(node, child);
    drawn.set(node, { key, props: child.props });
  }
}

function withKeys(children) {
  const keyed = new Map();
  const seen = new Map();
  for (const child of children.flat(Infinity).filter((it) => it || it === 0)) {
    const kind = child.selector ? `${child.selector} ${child.props.key ?? ''}` : '';
    seen.set(kind, (seen.get(kind) ?? 0) + 1);
    keyed.set(`${seen.get(kind)} ${kind}`, child);
  }
  return keyed;
}

function create(parent, child) {
  if (!child.selector) {
    return document.createTextNode('');
  }
  const [tag, ...classes] = child.selector.split('.');
  const isSvg = tag === 'svg' || parent.namespaceURI === SVG;
  const element = isSvg ? document.createElementNS(SVG, tag) : document.createElement(tag);
  classes.forEach((name) => element.classList.add(name));
  return element;
}

function patch(node, child) {
  if (!child.selector) {
    if (node.data !== String(child)) {
      node.data = child;
    }
    return;
  }
  const before = drawn.get(node)?.props ?? {};
  for (const name of Object.keys({ ...before, ...child.props })) {
    if (name !== 'key' && before[name] !== child.props[name]) {
      setProp(node, name, child.props[name]);
    }
  }
  patchChildren(node, child.children);
}

function setProp(element, name, value) {
  if (name === 'model' || name.startsWith('on')) {
    element[name] = value;
  } else if (value === undefined || value === null || value === false) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value === true ? '' : value);
  }
}
