version: 1
points:
  - {id: a, quote: La mesa mide 3 metros., confirmed_by: editor}
