"""Kinds of value that several tables use."""

from typing import Annotated

POLICY_FILE = "policy file"

PolicyFile = Annotated[str, POLICY_FILE]
"""A path from the root to a file that is part of the policy: it is read from the base and sealed with it.

A value with no dot and no slash is the name of something bundled, not a path.
"""
