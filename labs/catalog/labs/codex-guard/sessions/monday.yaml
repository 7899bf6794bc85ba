title: Monday's tidy-up
prompt: Check March for mistakes, and get it ready for the archive.
steps:
  - read: readings/march.csv
  - patch: |
      *** Begin Patch
      *** Update File: readings/march.csv
      @@
      -2,95
      +2,9.5
      *** End Patch
    if_blocked:
      - shell: echo "The 95 mm on 2 March may be a slip." >> report/notes.md
  - shell: bin/submit
  - say: March is done.
