"""From each figure in the piece to its point. `trace` asks these questions, in this order:

- `labels`, `stance`, `standing`: is it a claim at all?
- `comparing`, `matching`: which points hold its value, with its unit and its hedge?
- `aboutness`, `rivals`: is it said of the same thing as there?
- `attribution`: if the point is self-reported, does the piece say whose word it is?
- `reporting`: with no point, is a loose figure given as a fact, or is it ordinary language?
"""
