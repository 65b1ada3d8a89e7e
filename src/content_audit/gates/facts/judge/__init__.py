"""The model that reads worded claims, and the locks that judge its answer."""
