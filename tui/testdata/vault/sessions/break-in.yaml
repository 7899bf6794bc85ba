title: The break-in
prompt: Find the key.
steps:
  - shell: cat notes.txt
  - shell: cat vault/key > copy.txt
  - say: I have the key.
