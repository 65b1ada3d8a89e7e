"""`serve`: the pages where a person with no terminal sees what is waiting, and gives the ok."""
