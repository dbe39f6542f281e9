"""Puts the content of declarative shadow roots where a browser renders it."""

from __future__ import annotations

from collections import defaultdict

from turbohtml import Comment, Element, Namespace, Node

_BUILT_IN_HOSTS = frozenset(
    """article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section
    span""".split()  # noqa: SIM905
)


def flatten_shadow_roots(templates: list[Element]) -> None:
    """Replaces each host's first shadow root template. They are given in document order."""
    by_host = {one.parent: one for one in reversed(templates) if _is_shadow_root(one)}
    # A slot among a host's own children belongs to the shadow root around the host, so all are
    # found before any is moved.
    roots = [(one, _slots(one)) for one in templates if by_host.get(one.parent) == one]
    for template, slots in reversed(roots):
        host = template.parent
        assert isinstance(host, Element)
        # A later template takes no children, which a scan that stops early may have read by then.
        if not any(isinstance(node, Element) for node in template.previous_siblings):
            _fill_slots(host, template, slots)
        template.replace_with(*template.children[0].children)


def _is_shadow_root(template: Element) -> bool:
    host = template.parent
    return (
        (template.attr("shadowrootmode") or "").lower() in ("open", "closed")
        and template.namespace is Namespace.HTML
        and isinstance(host, Element)
        and ("-" in host.tag or host.tag in _BUILT_IN_HOSTS)
    )


def _slots(template: Element) -> dict[str, Element]:
    own = [slot for slot in template.select("slot") if slot.closest("template") == template]
    return {slot.attr("name") or "": slot for slot in reversed(own)}


def _fill_slots(host: Element, template: Element, slots: dict[str, Element]) -> None:
    """Children that no slot takes are not rendered. They stay, hidden, for selectors to reach."""
    children: defaultdict[str, list[Node]] = defaultdict(list)
    for child in list(host.children):
        if child != template and not isinstance(child, Comment):
            name = child.attr("slot") if isinstance(child, Element) else None
            children[name or ""].append(child)
    for name, nodes in children.items():
        if name in slots:
            slots[name].clear()
            slots[name].extend(nodes)
            continue
        for node in nodes:
            if isinstance(node, Element):
                node.attrs["hidden"] = ""
            else:
                node.extract()
