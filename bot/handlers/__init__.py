"""What each command and button does.

A handler is a plain function of a `Room`, run inside one transaction. It returns a `Response` and
calls nobody. `routes` lists them all.
"""
