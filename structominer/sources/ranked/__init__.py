"""The sources that need no selector: each collects candidates, and fitted weights pick one."""
