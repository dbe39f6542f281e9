"""Equivalent expressions that libxml2 runs faster or without a fault of its own."""

from __future__ import annotations

from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import (
    ANY_DEPTH,
    SELF,
    Call,
    Expr,
    Filter,
    Literal,
    Operation,
    Path,
    Step,
    is_positional,
    quote,
    transform,
)

FIRST = Literal(1.0)
SIBLING_AXES = ("following-sibling", "preceding-sibling")
_ANY_ELEMENT = ANY_DEPTH._replace(test="*")
_POSITION, _LAST = Call("position", ()), Call("last", ())
_SMALL_COUNTS = range(20)
_AT_FIRST = Operation("=", (_POSITION, FIRST))


def fuse_descendant_steps(expr: Expr) -> Expr:
    """`//a[@b]` as `descendant::a[@b]`, which spares libxml2 a list of every node."""
    if not isinstance(expr, Path):
        return expr
    steps: list[Step] = []
    for step in expr.steps:
        if steps[-1:] == [SELF]:
            steps.pop()
        fuses = step.axis == "child" and not any(map(is_positional, step.predicates))
        # The document is no element, so `descendant-or-self::*` from there passes over it.
        from_document = steps[-2].test == "node()" if len(steps) > 1 else expr.absolute
        if fuses and steps[-1:] in ([ANY_DEPTH], [ANY_DEPTH if from_document else _ANY_ELEMENT]):
            steps[-1] = step._replace(axis="descendant")
        else:
            steps.append(step)
    return expr._replace(steps=tuple(steps))


def expand_has_class(expr: Expr) -> Expr:
    """`has-class()` in plain XPath. The cheap test comes first, and rejects nearly everything."""
    match expr:
        case Call("has-class", arguments):
            names = [str(one.value) for one in arguments if isinstance(one, Literal)]
            words = "concat(' ', normalize-space(), ' ')"
            tests = [f"[contains(., {quote(name)})]" for name in names]
            tests += [f"[. = {quote(n)} or contains({words}, {quote(f' {n} ')})]" for n in names]
            return parse_xpath(f"boolean(@class{''.join(tests)})")
        case Path(steps):
            bare = (s._replace(predicates=tuple(map(_as_test, s.predicates))) for s in steps)
            return expr._replace(steps=tuple(bare))
    return expr


def _as_test(predicate: Expr) -> Expr:
    match predicate:
        case Call("boolean", (Path() as nodes,)):
            return nodes
    return predicate


def search_unions_in_full(expr: Expr) -> Expr:
    """`(a | b)[1]` without libxml2's shortcut, which miscounts the positions within `b`."""
    match expr:
        case Filter(Operation("|", _) as union, (end, *others)) if end in (FIRST, _LAST):
            return Filter(union, (Operation("=", (_POSITION, end)), *others))
    return expr


def stop_at_nearest_siblings(expr: Expr) -> Expr:
    """CSS's `a + b` and `:nth-child(3)` without a list of all siblings for each element.

    libxml2 stops early only at a number that is a step's sole predicate.
    """
    match expr:
        case Operation(sign, (Call("count", (Path((step,), False, None),)), Literal(float(count)))):
            if step.axis in SIBLING_AXES and not step.predicates and count in _SMALL_COUNTS:
                at_least = f"boolean({step}[{count:.0f}])" if count else "true()"
                at_most = f"not({step}[{count + 1:.0f}])"
                exactly = f"{at_least} and {at_most}" if count else at_most
                spelling = {">=": at_least, "<=": at_most, "=": exactly}.get(sign)
                return parse_xpath(spelling) if spelling else expr
        case Path(steps):
            return expr._replace(steps=tuple(part for step in steps for part in _split(step)))
    return expr


def _split(step: Step) -> tuple[Step, ...]:
    match step.predicates:
        case (Operation("and", (*tests, last)),) if last == _AT_FIRST:
            position, others = FIRST, tuple(tests)
        case (Literal(float()) as position, *tests) if tests:
            others = tuple(tests)
        case _:
            return (step,)
    if step.axis not in SIBLING_AXES or any(map(is_positional, others)):
        return (step,)
    return step._replace(predicates=(position,)), SELF._replace(predicates=others)


def count_siblings_by_position(expr: Expr) -> Expr:
    """CSS's `:nth-child(2n)` from a child's position, not from a count of its siblings."""
    if not isinstance(expr, Path):
        return expr
    for at, step in enumerate(expr.steps):
        child = _as_child_step(step)
        if child is None:
            continue
        before, after = expr.steps[:at], expr.steps[at + 1 :]
        way = (child,) if step.axis == "child" else (ANY_DEPTH, child)
        found = count_siblings_by_position(expr._replace(steps=(*before, *way, *after)))
        if step.axis != "descendant-or-self":
            return found
        itself = expr._replace(steps=(*before, step._replace(axis="self"), *after))
        return Operation("|", (count_siblings_by_position(itself), found))
    return expr


def _as_child_step(step: Step) -> Step | None:
    """The step on the child axis, if it counts siblings and positions can stand in for that."""
    is_downward = step.axis in ("child", "descendant", "descendant-or-self")
    if not is_downward or step.test.endswith(")") or any(map(is_positional, step.predicates)):
        return None
    counted = set()

    def by_position(part: Expr) -> Expr:
        match part:
            case Call("count", (Path((Step(axis, test, ()),), False, None),)):
                if axis in SIBLING_AXES and test in ("*", step.test):
                    counted.add(test)
                    is_after = axis == "following-sibling"
                    return Operation("-", (_LAST, _POSITION) if is_after else (_POSITION, FIRST))
        return part

    tests = [transform(test, by_position, predicates=False) for test in step.predicates]
    if len(counted) != 1:
        return None
    is_tag = Path((Step("self", step.test),))
    return Step("child", counted.pop(), (Operation("and", (is_tag, *tests)),))


REWRITES = (
    expand_has_class,
    fuse_descendant_steps,
    search_unions_in_full,
    stop_at_nearest_siblings,
    count_siblings_by_position,
)
