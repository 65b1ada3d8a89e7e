"""How good a model is as an auditor: it audits labelled pieces, and its answers are counted against the labels."""
