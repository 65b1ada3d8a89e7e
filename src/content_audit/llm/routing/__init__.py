"""How `auto` picks a model: a table of classes, a record of outcomes, and the rules learned from it."""
