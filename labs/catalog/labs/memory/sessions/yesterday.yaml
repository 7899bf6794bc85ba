title: Yesterday, with two compactions
prompt: |-
  Convert the recipes to grams.
  Remember: never change the salt.
steps:
  - read: recipes/rye.md
  - say: I have read the rye.
  - compact: manual
  - prompt: Go on with the bloomer.
  - read: recipes/bloomer.md
  - edit: {path: recipes/bloomer.md, old: 18 oz, new: 510 g}
  - compact: auto
  - say: The flour is in grams. The salt is next.
