"""From each figure in the piece to its point. `trace` asks these questions:

- `identifiers`, `standing`: is it a statistic, a small number in passing, or no figure at all?
- `comparing`, `matching`, `best_match`: which points hold its value, with its unit and its hedge?
- `derivations`: does it follow from two figures of one point (`arithmetic`), or look like the writer's own sum
  (`worked_examples`)?
- `miscopies`, `wrong_sums`: is it a point's figure or a sum of two, with a slip in it?
- `subject`, `direction`: is it said of the same thing as there, and does it move the same way?
- `attribution`: if the point is self-reported, does the piece say whose word it is?
"""
